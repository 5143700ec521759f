package dublincore

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// The columns that hold no element.
const (
	urlColumn      = "url"
	subjectsColumn = "headings"
)

var columnAliases = map[metadata.Element][]string{
	metadata.Title:       {"name", "název"},
	metadata.Alternative: {"alternative title", "variantní název"},
	metadata.Description: {"annotation", "popis", "anotace"},
	metadata.Abstract:    {"abstrakt"},
	metadata.Subject:     {"subjects", "keyword", "keywords", "předmět", "klíčová slova"},
	metadata.Coverage:    {"pokrytí"},
	metadata.Spatial:     {"place", "místo"},
	metadata.Temporal:    {"period", "období"},
	metadata.Creator:     {"author", "tvůrce"},
	metadata.Publisher:   {"vydavatel"},
	metadata.Contributor: {"přispěvatel"},
	metadata.Issued:      {"date issued", "vydáno", "rok vydání"},
	metadata.Date:        {"datum"},
	metadata.Periodicity: {"frequency", "periodicita"},
	metadata.Language:    {"lang", "jazyk"},
	metadata.Type:        {"typ"},
	metadata.CatalogueNumber: {
		"catalog number", "system number", "sysno", "aleph id", "systémové číslo",
	},
	metadata.Identifier: {"identifikátor"},
	metadata.IsPartOf:   {"je součástí"},
	metadata.Replaces:   {"nahrazuje"},
	metadata.Source:     {"zdroj"},
	metadata.Relation:   {"vztah"},
	metadata.License:    {"licence"},
	metadata.Rights:     {"práva"},
}

// valueColumn holds values of one element, in one language unless they name their own.
type valueColumn struct {
	sheet.Column
	element metadata.Element
	lang    string
}

var valueColumns = sync.OnceValue(func() (columns []valueColumn) {
	bilingual := []metadata.Element{
		metadata.Title, metadata.Description, metadata.Abstract, metadata.Subject,
	}
	for _, e := range metadata.Elements() {
		name := string(e)
		aliases := slices.Concat(columnAliases[e], []string{"dc." + name, "dcterms." + name})
		column := sheet.Column{
			Name: name, Aliases: aliases, Title: e == metadata.Title, Date: e.Simple() == metadata.Date,
		}
		columns = append(columns, valueColumn{column, e, ""})
		for _, lang := range languages() {
			if slices.Contains(bilingual, e) {
				inLang := postgres.Map(aliases, func(alias string) string { return alias + " " + lang })
				columns = append(columns, valueColumn{
					sheet.Column{Name: name + "_" + lang, Aliases: inLang}, e, lang,
				})
			}
		}
	}
	return columns
})

// Columns are those of a table of records.
func Columns() []sheet.Column {
	return append([]sheet.Column{
		resources.SeedColumns()[0],
		{Name: subjectsColumn, Aliases: []string{"heading", "conspectus", "konspekt", "hesla"}},
	}, postgres.Map(valueColumns(), func(c valueColumn) sheet.Column { return c.Column })...)
}

// A backslash keeps the mark after it from parting values, or from naming a language.
var (
	cellEscapes   = strings.NewReplacer(`\`, `\\`, "|", `\|`, ";", `\;`, "@", `\@`, "\n", "\\\n")
	cellUnescapes = strings.NewReplacer(`\\`, `\`, `\|`, "|", `\;`, ";", `\@`, "@", "\\\n", "\n")
	languageMark  = regexp.MustCompile(`(?s)^((?:\\.|[^\\])*?)\s*@([a-zA-Z]{2,3}(?:[-_]\w+)*)$`)
)

// writeCell is what readCell reads.
func writeCell(values metadata.Statements) string {
	return strings.Join(postgres.Map(values, func(s metadata.Statement) string {
		if s.Lang == "" {
			return cellEscapes.Replace(s.Text)
		}
		return cellEscapes.Replace(s.Text) + "@" + s.Lang
	}), " || ")
}

func (c valueColumn) read(cell string) metadata.Statements {
	listed := c.element.Coded() && c.element != metadata.Identifier ||
		c.element == metadata.Subject ||
		c.element == metadata.Creator || c.element == metadata.Contributor
	return postgres.Map(splitCell(cell, listed), func(text string) metadata.Statement {
		s := metadata.Statement{Element: c.element, Text: text, Lang: c.lang}
		if parts := languageMark.FindStringSubmatch(text); parts != nil {
			if lang := (fault.Invalid{}).Language("", parts[2]); lang != "" {
				s.Text, s.Lang = parts[1], lang
			}
		}
		s.Text = cellUnescapes.Replace(s.Text)
		return s
	})
}

// splitCell parts values at "||", and those of a list at semicolons and line ends too.
func splitCell(cell string, listed bool) (values []string) {
	start := 0
	cut := func(end, width int) {
		if value := strings.TrimSpace(cell[start:end]); value != "" {
			values = append(values, value)
		}
		start = end + width
	}
	for i := 0; i < len(cell); i++ {
		switch {
		case cell[i] == '\\':
			i++
		case strings.HasPrefix(cell[i:], "||"):
			cut(i, 2)
			i++
		case listed && (cell[i] == ';' || cell[i] == '\n'):
			cut(i, 1)
		}
	}
	cut(len(cell), 0)
	return values
}
