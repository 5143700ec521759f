package resources

import (
	"cmp"
	"maps"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// SeedColumns are the columns of a list of seeds, with their other names.
func SeedColumns() []sheet.Column {
	return []sheet.Column{
		{Name: "url", Required: true, Address: true, Aliases: []string{
			"address", "seed", "site", "website", "domain", "link",
			"adresa", "web", "doména", "semínko", "odkaz",
		}},
		{Name: "title", Title: true, Aliases: []string{
			"name", "site name", "název", "název webu", "název zdroje", "jméno webu", "titul",
		}},
		{Name: "scope", Aliases: []string{"rozsah"}},
	}
}

// Columns are those of a list of resources, in the order of an export.
func Columns() []sheet.Column {
	return append(SeedColumns(), []sheet.Column{
		{Name: "description", Aliases: []string{"annotation", "popis", "anotace"}},
		{Name: "language", Aliases: []string{"lang", "jazyk"}},
		{Name: "issn"},
		{Name: "keywords", Aliases: []string{"keyword", "tags", "klíčová slova"}},
		{Name: "note", Aliases: []string{"notes", "comment", "poznámka", "poznámky"}},
		{Name: "curator", Aliases: []string{"kurátor"}},
		{Name: "proposer_kind", Aliases: []string{"druh navrhovatele"}},
		{Name: "proposer_name", Aliases: []string{"proposer", "proposed by", "navrhovatel", "navrhl"}},
		{Name: "urgent", Aliases: []string{"naléhavé"}},
		{Name: "selection", Aliases: []string{"výběr"}},
		{Name: "reason", Aliases: []string{"důvod"}},
		{Name: "postponed_until", Date: true, Aliases: []string{"odloženo do"}},
		{Name: "seed_from", Date: true, Aliases: []string{"semínko od"}},
		{Name: "seed_until", Date: true, Aliases: []string{"semínko do"}},
		{Name: "other_seeds", Aliases: []string{"další semínka"}},
	}...)
}

// cells is a resource as a row under the Columns.
func (r Resource) cells() []string {
	return []string{
		r.Seed.URL.String(), r.Title, string(r.Seed.Kind), r.Description, r.Language, r.ISSN,
		strings.Join(r.Keywords, ", "), r.Note, r.Curator.Name, string(r.Proposer), r.ProposerName,
		audit.Flag(r.Urgent), string(r.Selection), r.Reason, calendar.Format(r.PostponedUntil),
		calendar.Format(r.Seed.From), calendar.Format(r.Seed.Until), seedLines(r.OtherSeeds),
	}
}

// czechCodes are the words that a Czech list has for the codes, folded.
var czechCodes = map[string]string{
	"stranka": "page", "jedna stranka": "page", "cesta": "prefix", "cely web": "host",
	"domena": "domain", "kurator": "curator", "vydavatel": "publisher", "ctenar": "reader",
	"navrzeno": "nominated", "v hodnoceni": "rating", "prijato": "accepted",
	"zamitnuto": "rejected", "odlozeno": "postponed",
}

// Code reads a cell that holds a scope, a kind of proposer or a selection.
func Code[V ~string](cell string) V {
	folded := postgres.SearchText(cell)
	return V(cmp.Or(czechCodes[folded], folded))
}

// readRow makes a resource of a row under the Columns. A problem is named after its column.
func readRow(row sheet.Row, usual Selection) (Resource, fault.Invalid) {
	r, problems := Details{
		URL: row.Get("url"), Scope: Code[weburl.ScopeKind](row.Get("scope")), Title: row.Get("title"),
		Description: row.Get("description"), Language: row.Get("language"), ISSN: row.Get("issn"),
		Keywords: row.Get("keywords"), Note: row.Get("note"),
		Proposer: Code[Proposer](row.Get("proposer_kind")), ProposerName: row.Get("proposer_name"),
	}.apply(Resource{}, nil)
	r.Urgent = problems.Flag("urgent", row.Get("urgent"))
	r.Seed.From, r.Seed.Until = problems.Period(
		"seed_from", row.Get("seed_from"), "seed_until", row.Get("seed_until"))
	r.OtherSeeds = readOtherSeeds(problems, row.Get("other_seeds"))
	r.Selection = usual
	if stated := Code[Selection](row.Get("selection")); stated != "" {
		r = readSelection(problems, r, Decision{
			Outcome: stated, Reason: row.Get("reason"), Until: row.Get("postponed_until"),
		})
	}
	problems.Rename("proposer", "proposer_kind")
	return r, problems
}

// excuse turns the problems of columns that a resource can do without into
// warnings. What such a cell held goes into the note.
func excuse(row sheet.Row, r *Resource, problems fault.Invalid, curators Curators) fault.Invalid {
	warnings := fault.Invalid{}
	for _, column := range []string{"language", "issn", "urgent"} {
		if _, bad := problems[column]; bad && utf8.RuneCountInString(r.Note+row.Get(column)) < 9000 {
			delete(problems, column)
			warnings.Add(column, "kept_in_note")
			r.Note = strings.TrimSpace(
				r.Note + "\n" + column + ": " + strconv.QuoteToGraphic(row.Get(column)),
			)
		}
	}
	name := row.Get("curator")
	if r.Curator = curators.named(name); name != "" && r.Curator.ID == 0 {
		warnings.Add("curator", "curator_left_out", name)
	}
	if strings.Contains(r.Seed.URL.RequestURI(), "%20") && strings.Contains(row.Get("url"), " ") {
		warnings.Add("url", "space_in_address")
	}
	return warnings
}

func readOtherSeeds(problems fault.Invalid, cell string) []Seed {
	typed := ReadSeedLines(cell)
	if len(typed) >= MaxSeeds {
		problems.Add("other_seeds", "too_many_seeds", MaxSeeds)
		return nil
	}
	return postgres.Map(typed, func(in TypedSeed) Seed {
		own := fault.Invalid{}
		s := in.read(own, "", Resource{})
		for _, field := range own.Fields() {
			problems.Add("other_seeds", own[field].Code, own[field].Args...)
		}
		return s
	})
}

func readSelection(problems fault.Invalid, r Resource, in Decision) Resource {
	if r.Selection = in.Outcome; in.Outcome.Open() {
		return r
	}
	r, own := in.apply(r)
	if _, bad := own["outcome"]; bad {
		own = fault.Field(
			"selection", "not_a_choice", "nominated, rating, accepted, rejected, postponed",
		)
	}
	own.Rename("until", "postponed_until")
	maps.Copy(problems, own)
	return r
}
