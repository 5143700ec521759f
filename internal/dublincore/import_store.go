package dublincore

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

func (im *importer) store(ctx context.Context, list []candidate) error {
	list, err := im.place(ctx, list)
	if err != nil {
		return err
	}
	entries, err := im.desk.entriesNamed(ctx, postgres.Map(list, candidate.name))
	if err != nil {
		return err
	}
	x, changes, places := im.desk.exporter(library.Settings{}), []change{}, map[string]int{}
	for i, c := range list {
		place, seen := places[c.name()]
		if !seen {
			place, places[c.name()] = len(changes), len(changes)
			changes = append(changes, change{entries[i].Record, entries[i].Record})
		}
		changes[place].new = im.apply(c, changes[place].new, x.record(entries[i]))
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.new.State == "" })
	return im.desk.store(ctx, im.Tx, im.By, "record.import", changes...)
}

func (c candidate) name() string {
	return nameOf(audit.Object{Kind: audit.Resource, ID: c.resource.ID})
}

var collectionPage = regexp.MustCompile(`\)/collections/\d+$`)

// place gives each row its resource and its subjects, or rejects it.
func (im *importer) place(ctx context.Context, list []candidate) (placed []candidate, _ error) {
	rows, err := db.New(im.Tx).ResourcesOfSeeds(ctx, postgres.Map(list, func(c candidate) string {
		return c.key
	}))
	if err != nil {
		return nil, err
	}
	owners := postgres.Index(rows, func(row db.ResourcesOfSeedsRow) string { return row.Key })
	for _, c := range list {
		p, err := im.pick(ctx, c.row.Source.Get(subjectsColumn))
		switch c.resource, c.Subjects = owners[c.key], p.subjects; {
		case err != nil:
			return nil, err
		case c.resource.ID == 0 && collectionPage.MatchString(c.key):
			c.row.Reject(fault.Field(urlColumn, "of_collection"))
		case c.resource.ID == 0:
			c.row.Reject(fault.Field(urlColumn, "no_such_resource"))
		case len(p.problems) > 0:
			c.row.Reject(p.problems)
		default:
			placed = append(placed, c)
		}
	}
	return placed, nil
}

func (im *importer) pick(ctx context.Context, cell string) (p picked, err error) {
	const remembered = 10_000
	p, known := im.picked[cell]
	if known {
		return p, nil
	}
	p.problems = fault.Invalid{}
	p.subjects, err = im.desk.pickSubjects(ctx, p.problems, subjectsColumn, splitCell(cell, true))
	if len(im.picked) < remembered {
		im.picked[cell] = p
	}
	return p, err
}

// apply settles a row. It fills the elements that the record lacks, and overwrites none.
func (im *importer) apply(c candidate, old Record, exported metadata.Record) Record {
	r, gained := old, c.newTo(old, exported)
	if r.Content = old.joinedBy(gained); !r.has(metadata.Title) {
		title := metadata.Statement{Element: metadata.Title, Text: c.resource.Title}
		r.Statements = slices.Insert(r.Statements, 0, title)
	}
	r.State = cmp.Or(old.State, Draft)
	switch {
	case !im.Accept || r.State != Draft:
	case c.resource.Selection != string(resources.Accepted):
		c.row.Warnings.Add(urlColumn, "publish_unaccepted")
	case old.State == Draft:
		c.row.Warnings.Add(urlColumn, "kept_draft")
	default:
		r.State = Published
	}
	switch problems := r.withinLimits(); {
	case len(problems) > 0:
		c.row.Reject(problems)
		return old
	case r.State == old.State && len(gained.Statements)+len(gained.Subjects) == 0:
		warnings := c.row.Warnings
		c.row.Duplicate(old.Object(), 0)
		c.row.Warnings = warnings
	}
	return r
}

// newTo keeps the values of elements that the record lacks, and warns of the
// others. What the record's export has already is neither.
func (c candidate) newTo(r Record, exported metadata.Record) (gained Content) {
	var said Content
	for _, lang := range languages() {
		said.Statements = append(said.Statements, exported.Simple(metadata.Agency{Lang: lang})...)
	}
	c.row.Warnings = fault.Invalid{}
	for _, s := range c.Statements {
		// The range of captures has grown since, but starts as it did.
		captures := s.Element == metadata.Date && strings.HasPrefix(s.Text, exported.FirstCapture+"/")
		switch {
		case r.says(s) || said.says(s) || captures:
		case len(r.Values(s.Element)) > 0:
			c.row.Warnings.Add(string(s.Element), "kept_own")
		default:
			gained.Statements = append(gained.Statements, s)
		}
	}
	if len(r.Subjects) == 0 {
		gained.Subjects = c.Subjects
	} else if len(r.joinedBy(Content{Subjects: c.Subjects}).Subjects) > len(r.Subjects) {
		c.row.Warnings.Add(subjectsColumn, "kept_own")
	}
	return gained
}
