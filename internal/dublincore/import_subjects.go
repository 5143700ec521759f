package dublincore

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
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

func (d *Desk) storeSubjects(ctx context.Context, job imports.Job, list []subjectRow) error {
	keys := postgres.Map(list, subjectRow.key)
	found, err := d.subjectsByKey(ctx, keys...)
	if err != nil {
		return err
	}
	stored, first := postgres.Index(found, Subject.Key), map[string]subjectRow{}
	parents, err := d.parentsAbove(ctx, list)
	if err != nil {
		return err
	}
	var changed []subjectRow
	for _, s := range list {
		switch twin, repeated := first[s.key()]; {
		case s.guessed && !s.inConspectus(stored[s.key()]):
			s.row.Reject(fault.Field("scheme", "scheme_unnamed"))
		case repeated && twin.Heading != s.Heading:
			s.row.Reject(fault.Field("code", "code_twice", strconv.Itoa(twin.row.Number)))
		case repeated:
			s.row.Duplicate(audit.Object{}, twin.row.Number)
		case stored[s.key()].Heading == s.Heading:
			first[s.key()] = s
			s.row.Duplicate(audit.Object{}, 0)
		case parents.lead(s.parentKey(), s.key()):
			s.row.Reject(fault.Field("parent", "own_parent"))
		default:
			first[s.key()], changed = s, append(changed, s)
			parents[s.key()] = s.parentKey()
		}
	}
	return d.putSubjects(ctx, job, changed)
}

func (s subjectRow) parentKey() string { return s.Scheme + ":" + s.Parent }

// parentage gives the key of a subject's parent under its own.
type parentage map[string]string

func (p parentage) lead(from, to string) bool {
	for range len(p) {
		if from = p[from]; from == to || from == "" {
			break
		}
	}
	return from == to
}

// parentsAbove gives what is stored of the lines above the rows.
func (d *Desk) parentsAbove(ctx context.Context, list []subjectRow) (parentage, error) {
	found, err := d.subjectsByKey(ctx, postgres.Map(list, subjectRow.parentKey)...)
	if err != nil {
		return nil, err
	}
	all, err := d.subjects(ctx, postgres.Map(found, func(s Subject) int64 { return s.ID }))
	parents := parentage{}
	for _, s := range all {
		parents[s.Key()] = s.Scheme + ":" + s.Parent
	}
	return parents, err
}

func (d *Desk) putSubjects(ctx context.Context, job imports.Job, list []subjectRow) error {
	encoded, err := json.Marshal(list)
	if err != nil || len(list) == 0 {
		return err
	}
	if err := db.New(job.Tx).PutSubjects(ctx, encoded); err != nil {
		return err
	}
	return audit.Write(ctx, job.Tx, audit.Entry{
		At: d.clock.Now(), By: job.By, Action: "subjects.import", Subject: Vocabularies(),
		Name:    list[0].Scheme,
		Changes: []audit.Change{{Field: "subjects", To: strconv.Itoa(len(list))}},
	})
}

// Vocabularies names all of them in the history.
func Vocabularies() audit.Object { return audit.Object{Kind: audit.Vocabulary, ID: 1} }
