package resources

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// ImportKind is how lists of resources are imported.
func (d *Desk) ImportKind() imports.Kind {
	return imports.Kind{
		Name: "resources", Needs: accounts.Select, Columns: Columns(), Start: d.startImport,
	}
}

// importer is the state of one import.
type importer struct {
	imports.Job
	desk     *Desk
	usual    Selection
	curators Curators
}

func (d *Desk) startImport(ctx context.Context, job imports.Job) (_ imports.Reader, err error) {
	im := &importer{Job: job, desk: d, usual: Nominated}
	if job.Accept {
		im.usual = Accepted
	}
	im.curators, err = loadCurators(ctx, job.Tx)
	return im.read, err
}

// candidate is a row that would make a resource.
type candidate struct {
	*newcomer
	row *imports.Row
	// keys are the index keys of its seeds, the main one's first.
	keys []string
}

func (im *importer) read(rows []imports.Row) imports.Store {
	candidates := make([]candidate, 0, len(rows))
	for i := range rows {
		row := &rows[i]
		r, problems := readRow(row.Source, im.usual)
		row.Warnings = excuse(row.Source, &r, problems, im.curators)
		row.Subject, row.Detail = row.Source.Get("url"), row.Source.Get("title")
		if len(problems) > 0 {
			row.Reject(problems)
			continue
		}
		n := im.desk.newcomer(im.By, "resource.import", r)
		keys := postgres.Map(n.seeds, func(s db.CopySeedsParams) string { return s.Key })
		candidates = append(candidates, candidate{n, row, keys})
	}
	return func(ctx context.Context) error { return im.store(ctx, candidates) }
}

func (im *importer) store(ctx context.Context, candidates []candidate) error {
	var keys []string
	for _, c := range candidates {
		keys = append(keys, c.keys...)
	}
	known, err := im.known(ctx, keys)
	if err != nil {
		return err
	}
	earlier, err := im.Seen.Among(ctx, keys)
	if err != nil {
		return err
	}
	taken := func(key string) bool { return known[key] != 0 || earlier[key] != 0 }
	var fresh []*newcomer
	for _, c := range candidates {
		switch main := c.keys[0]; {
		case taken(main):
			c.row.Duplicate(Resource{ID: known[main]}.Object(), earlier[main])
		case slices.ContainsFunc(c.keys, taken) || hasTwins(c.keys):
			c.row.Reject(fault.Field("other_seeds", "known_address"))
		default:
			fresh = append(fresh, c.newcomer)
			im.Seen.Note(earlier, c.row.Number, c.keys...)
		}
	}
	if !im.DryRun {
		_, err = add(ctx, im.Tx, fresh...)
	}
	return err
}

// known takes no lock in a dry run, so that a preview keeps nobody waiting.
func (im *importer) known(ctx context.Context, keys []string) (map[string]int64, error) {
	if im.DryRun {
		return findKnown(ctx, im.Tx, keys)
	}
	return lockKnown(ctx, im.Tx, keys)
}

func hasTwins(keys []string) bool {
	return len(keys) > 1 && len(slices.Compact(slices.Sorted(slices.Values(keys)))) < len(keys)
}
