package dublincore

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
)

func subjectColumns() []sheet.Column {
	return []sheet.Column{
		{Name: "code", Required: true, Aliases: []string{"id", "kód"}},
		{Name: "parent", Aliases: []string{"broader", "nadřazený", "nadřazené"}},
		{Name: "label_cs", Aliases: []string{"label", "czech", "cs", "název", "heslo", "česky"}},
		{Name: "label_en", Aliases: []string{"english", "en", "anglicky"}},
		{Name: "udc", Aliases: []string{"mdt"}},
		{Name: "ddc", Aliases: []string{"dewey", "ddt"}},
		{Name: "uri", Address: true},
		{Name: "scheme", Aliases: []string{"vocabulary", "slovník", "schéma"}},
	}
}

// subjectRow is a row that would add a subject, or change one.
type subjectRow struct {
	metadata.Heading
	Search string
	row    *imports.Row
	// guessed says that the row names no scheme.
	guessed bool
}

var schemeCode = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

func readSubject(row *imports.Row, usualScheme string) (subjectRow, fault.Invalid) {
	cell := func(name string) string {
		return strings.Join(strings.Fields(row.Source.Get(name)), " ")
	}
	scheme := strings.ToLower(cmp.Or(cell("scheme"), usualScheme))
	s := subjectRow{row: row, guessed: scheme == "", Heading: metadata.Heading{
		Scheme: cmp.Or(scheme, metadata.Conspectus), Code: cell("code"), Parent: cell("parent"),
		LabelCS: norm.NFC.String(cell("label_cs")), LabelEN: norm.NFC.String(cell("label_en")),
		UDC: cell("udc"), DDC: cell("ddc"), URI: cell("uri"),
	}}
	s.Search = postgres.SearchText(s.LabelCS, s.LabelEN, s.key(), s.UDC)
	problems := fault.Invalid{}
	for _, column := range sheet.Names(subjectColumns()) {
		if text := cell(column); !fault.IsText(text) {
			problems.Add(column, "unprintable")
		} else if utf8.RuneCountInString(text) > maxLineLength {
			problems.Add(column, "too_long", maxLineLength)
		}
	}
	switch {
	case s.Code == "":
		problems.Add("code", "required")
	case s.Code == s.Parent:
		problems.Add("parent", "own_parent")
	case s.LabelCS+s.LabelEN == "":
		problems.Add("label_cs", "one_language")
	case !schemeCode.MatchString(s.Scheme):
		problems.Add("scheme", "scheme_code")
	}
	return s, problems
}

func (s subjectRow) key() string { return Subject{Heading: s.Heading}.Key() }

// inConspectus tells a row of Conspectus, where none names its scheme.
func (s subjectRow) inConspectus(stored Subject) bool {
	const categories = 26
	category, _ := strconv.Atoi(s.Parent)
	return s.UDC != "" && category >= 1 && category <= categories || stored.ID != 0 &&
		stored.LabelCS == s.LabelCS
}

func (d *Desk) subjectsKind() imports.Kind {
	return imports.Kind{
		Name: "subjects", Needs: accounts.Catalogue, Columns: subjectColumns(),
		Start: func(_ context.Context, job imports.Job) (imports.Reader, error) {
			return func(rows []imports.Row) imports.Store { return d.readSubjects(job, rows) }, nil
		},
		Rehearse: d.rehearsal(d.subjectsKind),
	}
}

func (d *Desk) readSubjects(job imports.Job, rows []imports.Row) imports.Store {
	var list []subjectRow
	for i := range rows {
		s, problems := readSubject(&rows[i], job.Scheme)
		if rows[i].Subject, rows[i].Detail = s.Label("cs").Text, s.key(); len(problems) > 0 {
			rows[i].Reject(problems)
		} else {
			list = append(list, s)
		}
	}
	return func(ctx context.Context) error { return d.in(job.Tx).storeSubjects(ctx, job, list) }
}
