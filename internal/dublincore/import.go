package dublincore

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// ImportKinds are how records and subjects are imported.
func (d *Desk) ImportKinds() []imports.Kind {
	return []imports.Kind{d.recordsKind(), d.subjectsKind()}
}

// rehearsal lets a dry run store, so that each batch finds those before it.
func (d *Desk) rehearsal(kind func() imports.Kind) imports.Rehearsal {
	return func(ctx context.Context, run func(pgx.Tx, imports.Kind) error) (any, error) {
		return nil, postgres.Rehearse(ctx, d.pool, func(tx pgx.Tx) error { return run(tx, kind()) })
	}
}

func (d *Desk) recordsKind() imports.Kind {
	return imports.Kind{
		Name: "records", Needs: accounts.Catalogue, Columns: Columns(), Convert: xmlAsTable,
		Start: func(_ context.Context, job imports.Job) (imports.Reader, error) {
			im := &importer{Job: job, desk: d.in(job.Tx).atLength(), picked: map[string]picked{}}
			for _, lang := range languages() {
				im.computed = append(im.computed, d.say(lang, "statement.prefix"))
			}
			return im.read, nil
		},
		Rehearse: d.rehearsal(d.recordsKind),
	}
}

// importer is the state of one import of records.
type importer struct {
	imports.Job
	desk *Desk
	// computed are the words with which a computed statement of rights starts.
	computed []string
	// picked remembers what each cell of subjects means.
	picked map[string]picked
}

type picked struct {
	subjects []Subject
	problems fault.Invalid
}

// candidate is a row that would make a record, or add to one.
type candidate struct {
	Content
	row      *imports.Row
	key      string
	resource db.ResourcesOfSeedsRow
}

func (im *importer) read(rows []imports.Row) imports.Store {
	var list []candidate
	for i := range rows {
		c, problems := im.readRow(&rows[i])
		rows[i].Subject, rows[i].Detail = rows[i].Source.Get(urlColumn), c.Title("").Text
		if len(problems) > 0 {
			rows[i].Reject(problems)
		} else {
			list = append(list, c)
		}
	}
	return func(ctx context.Context) error { return im.store(ctx, list) }
}

func (im *importer) readRow(row *imports.Row) (candidate, fault.Invalid) {
	problems := fault.Invalid{}
	seed, _ := problems.Scope(urlColumn, weburl.Tidy(row.Source.Get(urlColumn)), weburl.Page)
	c := candidate{row: row, key: seed.URL.Key()}
	for _, column := range valueColumns() {
		values := column.read(row.Source.Get(column.Name))
		if len(c.Statements)+len(values) > maxValues {
			return c, fault.Field(column.Name, "too_many_values", maxValues)
		}
		for _, typed := range values {
			s, own := tidy(typed)
			for _, field := range own.Fields() {
				problems.Add(column.Name, own[field].Code, own[field].Args...)
			}
			if !im.isComputed(s, c.key) && !slices.Contains(c.Statements, s) {
				c.Statements = append(c.Statements, s)
			}
		}
	}
	return c, problems
}

var ownAddress = regexp.MustCompile(`^https?://[^/]+/(web/\*/|resources/\d+$)`)

// isComputed tells the values of an export that would go stale if they were stored.
func (im *importer) isComputed(s metadata.Statement, seedKey string) bool {
	if s.Element == metadata.Identifier {
		u, err := weburl.Parse(s.Text)
		return err == nil && u.Key() == seedKey || ownAddress.MatchString(s.Text)
	}
	return slices.ContainsFunc(im.computed, func(start string) bool {
		return strings.HasPrefix(s.Text, start)
	})
}
