package contracts

import (
	"context"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/imports"
)

// ImportKind is how lists of signed contracts are imported.
func (d *Desk) ImportKind() imports.Kind {
	return imports.Kind{
		Name: "contracts", Needs: accounts.Contract, Columns: Columns(), Rehearsed: true,
		Start: func(ctx context.Context, job imports.Job) (imports.Reader, error) {
			im := &importer{Job: job, desk: d, madeBy: map[int64]int{}}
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
}

// candidate is a row that would make a contract.
type candidate struct {
	Contract
	row *imports.Row
	// undated rows start on the day of their import, so a second import must not compare that.
	undated bool
}

func (im *importer) read(rows []imports.Row) imports.Store {
	var candidates []candidate
	for i := range rows {
		row, cell := &rows[i], rows[i].Source.Get
		row.Subject, row.Detail = strings.TrimSpace(cell("number")+" "+cell("publisher")), cell("url")
		if c, problems := readRow(row.Source, im.desk.clock.Today()); len(problems) > 0 {
			row.Reject(problems)
		} else {
			candidates = append(candidates, candidate{c, row, cell("start")+cell("signed_on") == ""})
		}
	}
	return func(ctx context.Context) error { return im.store(ctx, candidates) }
}

// known is a contract that a row may repeat, or add to.
type known struct {
	Contract
	// row is where this import made it, or 0. Stored is how the database has it, if it does.
	row    int
	stored Contract
}

// identity is the same for the rows of one contract.
func (c Contract) identity() string {
	if c.Number != "" {
		return c.Number
	}
	return strings.Join([]string{"", strings.ToLower(c.Publisher), c.Licence.String(), calendar.Format(c.EndsOn)}, "\x00")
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

// place settles a row, and gives the contract that it makes or adds to. Rows
// with one number are one contract, but no import changes one from before it.
func (im *importer) place(c candidate, similar []*known) *known {
	for _, k := range similar {
		scopes, exclusions := joinScopes(k.Scopes, c.Scopes), joinScopes(k.Exclusions, c.Exclusions)
		switch adds := len(scopes)+len(exclusions) > len(k.Scopes)+len(k.Exclusions); {
		case c.sameTerms(k.Contract) && !adds && k.row != 0:
			c.row.Duplicate(audit.Object{}, k.row)
		case c.sameTerms(k.Contract) && !adds:
			c.row.Duplicate(k.Object(), 0)
		case c.Number == "":
			continue
		case !c.sameTerms(k.Contract) || k.row == 0:
			c.row.Reject(fault.Field("number", "number_taken"))
		case len(scopes)+len(exclusions) > maxScopes:
			c.row.Reject(fault.Field("url", "too_many_scopes", maxScopes))
		default:
			k.Scopes, k.Exclusions = scopes, exclusions
			return k
		}
		return nil
	}
	return &known{Contract: c.Contract, row: c.row.Number}
}

func (c candidate) sameTerms(other Contract) bool {
	day := calendar.Format
	return strings.EqualFold(c.Publisher, other.Publisher) && c.Licence == other.Licence &&
		(c.undated || day(c.StartsOn) == day(other.StartsOn)) && day(c.EndsOn) == day(other.EndsOn) &&
		c.EmbargoMonths == other.EmbargoMonths && c.KeepOpen == other.KeepOpen && c.Blanket == other.Blanket
}
