package contracts

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
)

// ImportKind is how lists of signed contracts are imported. It stores in a dry
// run too, so its caller must give it a Rehearse.
func (d *Desk) ImportKind() imports.Kind {
	return imports.Kind{
		Name: "contracts", Needs: accounts.Contract, Columns: Columns(),
		Start: func(ctx context.Context, job imports.Job) (imports.Reader, error) {
			im := &importer{Job: job, desk: d, madeBy: map[int64]int{}, spoilt: map[string]int{}}
			if job.DryRun {
				return im.read, nil
			}
			// Nobody may take a number that a later row holds.
			return im.read, db.New(job.Tx).LockNumbers(ctx)
		},
	}
}

// importer is the state of one import.
type importer struct {
	imports.Job
	desk *Desk
	// madeBy gives the first row of each contract that this import has stored.
	madeBy map[int64]int
	// spoilt gives, for a contract's number, its first row that could not be read.
	spoilt map[string]int
}

// candidate is a row that would make a contract.
type candidate struct {
	Contract
	row *imports.Row
	// undated rows start on the day of their import, so a second import must not compare that.
	undated bool
}

func (im *importer) read(rows []imports.Row) imports.Store {
	var candidates, bad []candidate
	for i := range rows {
		row, cell := &rows[i], rows[i].Source.Get
		row.Subject, row.Detail = strings.TrimSpace(cell("number")+" "+cell("publisher")), cell("url")
		if c, problems := readRow(row.Source, im.desk.clock.Today()); len(problems) > 0 {
			row.Reject(problems)
			bad = append(bad, candidate{Contract: c, row: row})
		} else {
			row.Read = audit.Diff(nil, c.decisiveFields())
			candidates = append(candidates, candidate{c, row, cell("start")+cell("signed_on") == ""})
		}
	}
	return func(ctx context.Context) error {
		if err := im.spoil(ctx, bad); err != nil {
			return err
		}
		return im.store(ctx, candidates)
	}
}

// decisiveFields are those that decide on access.
func (c Contract) decisiveFields() audit.Fields {
	decisive := []string{
		"starts_on", "ends_on", "blanket", "covers", "excludes", "embargo", "keep_open",
		"opens_profiled",
	}
	return slices.DeleteFunc(c.fields(), func(f [2]string) bool {
		return !slices.Contains(decisive, f[0])
	})
}

// spoil keeps out the other rows of each bad row's contract: without one of its
// rows, a contract may lack an exclusion.
func (im *importer) spoil(ctx context.Context, bad []candidate) error {
	bad = slices.DeleteFunc(bad, func(c candidate) bool {
		_, unfit := c.row.Problems["number"]
		return unfit || c.Number == ""
	})
	numbers := postgres.Map(bad, func(c candidate) string { return c.Number })
	ids, err := db.New(im.Tx).ContractsLike(ctx, db.ContractsLikeParams{Numbers: numbers})
	if err != nil {
		return err
	}
	for _, c := range bad {
		im.spoilt[c.Number] = cmp.Or(im.spoilt[c.Number], c.row.Number)
	}
	ids = slices.DeleteFunc(ids, func(id int64) bool { return im.madeBy[id] == 0 })
	stored, err := im.desk.load(ctx, im.Tx, ids)
	if len(stored) > 0 {
		number := stored[0].Number
		return &sheet.Error{Row: im.spoilt[number], Cause: sheet.CauseTornGroup, Detail: number}
	}
	return err
}

func (im *importer) store(ctx context.Context, candidates []candidate) error {
	byIdentity, err := im.similar(ctx, candidates)
	if err != nil {
		return err
	}
	var touched []*known
	for _, c := range candidates {
		k := im.place(c, byIdentity[c.identity()])
		if k != nil && k.row == c.row.Number {
			byIdentity[c.identity()] = append(byIdentity[c.identity()], k)
		}
		if k != nil && (k.row == c.row.Number || k.ID != 0 && !slices.Contains(touched, k)) {
			touched = append(touched, k)
		}
	}
	return im.save(ctx, touched)
}
