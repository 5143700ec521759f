package contracts

import (
	"context"
	"math"
	"slices"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Queue is a list of contracts that an officer keeps an eye on.
type Queue string

// The queues.
const (
	// Awaited are in negotiation, and not Unanswered.
	Awaited Queue = "waiting"
	// Unanswered had their last reminder some time ago, or their letter did not arrive.
	Unanswered Queue = "no-answer"
	// EndingSoon end within EndingDays, and have no successor that follows at once.
	EndingSoon Queue = "ending"
)

// Queues lists them all.
func Queues() []Queue { return []Queue{Awaited, Unanswered, EndingSoon} }

const (
	// EndingDays is how far ahead EndingSoon looks.
	EndingDays = 90
	// patienceDays pass after the last reminder before a request counts as unanswered.
	patienceDays = 14
)

// Filter selects contracts. Its zero value selects all.
type Filter struct {
	// Query is words from the number, the publisher or an address.
	Query       string
	Status      Status
	Queue       Queue
	PublisherID int64
}

// List gives the page of contracts after the one with that ID, newest first.
func (d *Desk) List(
	ctx context.Context, f Filter, after int64,
) (page postgres.Page[Contract], err error) {
	defer fault.Wrap(&err, "list contracts")
	rows, err := d.find(ctx, f, after, postgres.PageLimit)
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.loadAll)
}

func (d *Desk) loadAll(ctx context.Context, ids []int64) ([]Contract, error) {
	return d.load(ctx, d.pool, ids)
}

// Each calls visit for every contract that the filter selects, the oldest first.
func (d *Desk) Each(ctx context.Context, f Filter, visit func(Contract) error) (err error) {
	defer fault.Wrap(&err, "export contracts")
	rows, err := d.find(ctx, f, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	slices.Reverse(rows)
	ids := postgres.Map(rows, func(row db.ListContractsRow) int64 { return row.ID })
	return postgres.Each(ctx, ids, d.loadAll, visit)
}

func (d *Desk) find(
	ctx context.Context, f Filter, after int64, most int32,
) ([]db.ListContractsRow, error) {
	today := d.clock.Today()
	return db.New(postgres.Replanned{Handle: d.pool}).ListContracts(ctx, db.ListContractsParams{
		Patterns: postgres.SearchPatterns(f.Query), Status: string(f.Status), Queue: string(f.Queue),
		PublisherID: f.PublisherID, Today: today, Horizon: today.AddDate(0, 0, EndingDays),
		Now: d.clock.Now(), Patience: patienceDays, After: after, MaxRows: most,
	})
}

// FunnelYear counts how far the contracts that were begun in a year have come.
// Imported contracts and licences were never negotiated here, and do not count.
type FunnelYear struct {
	Year                               int32
	Drafted, Offered, Answered, Signed int64
}

// Funnel gives each year, the latest first.
func (d *Desk) Funnel(ctx context.Context) (_ []FunnelYear, err error) {
	defer fault.Wrap(&err, "count contracts by year")
	rows, err := db.New(d.pool).Funnel(ctx)
	return postgres.Map(rows, func(row db.FunnelRow) FunnelYear { return FunnelYear(row) }), err
}
