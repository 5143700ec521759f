package contracts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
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
	l := d.list(f)
	return postgres.PageOf(ctx, d.pool, l, after, l.Count, d.loadAll)
}

func (d *Desk) loadAll(ctx context.Context, ids []int64) ([]Contract, error) {
	return d.load(ctx, d.pool, ids)
}

// Each calls visit for every contract that the filter selects, the oldest first.
func (d *Desk) Each(ctx context.Context, f Filter, visit func(Contract) error) (err error) {
	defer fault.Wrap(&err, "export contracts")
	ids, err := d.list(f).IDs(ctx, d.pool, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	slices.Reverse(ids)
	return postgres.Each(ctx, ids, d.loadAll, visit)
}

// unanswered is true of a contract whose latest request failed, or has waited too long.
const unanswered = `coalesce((
	SELECT r.stop IN ('bounce', 'no-contact') OR r.stop = '' AND (
		r.undelivered OR r.sent_at <= @now::timestamptz - interval '24 hours' * (
			SELECT @patience + coalesce(reminder_days[cardinality(reminder_days)], 0)
			FROM contract_settings))
	FROM latest_requests r WHERE r.contract_id = c.id), false)`

func (d *Desk) list(f Filter) *postgres.List {
	today := d.clock.Today()
	l := &postgres.List{From: "contracts c", ID: "c.id", Descending: true, Args: postgres.Args{
		"publisher": f.PublisherID, "status": f.Status, "patience": patienceDays,
		"now": d.clock.Now(), "today": today, "horizon": today.AddDate(0, 0, EndingDays),
	}}
	l.Uneven = f.Queue != ""
	l.Where(f.PublisherID != 0, "c.publisher_id = @publisher")
	l.Where(true, l.Like("c.search || ' ' || c.publisher_search", resources.SearchPatterns(f.Query)))
	l.Where(f.Status != "",
		"contract_status(c.state, c.starts_on, c.ends_on, c.replaced_on, @today) = @status")
	// What follows from the status lets an index find the few that have it.
	l.Where(f.Status != "", cmp.Or(map[Status]string{
		InForce: "c.state = 'signed'", NotStarted: "c.starts_on > @today",
		Expired: "c.ends_on < @today", Replaced: "c.replaced_on <= @today",
	}[f.Status], "c.state = @status"))
	l.Where(f.Queue == Awaited, "c.state = 'negotiation' AND NOT "+unanswered)
	l.Where(f.Queue == Unanswered, "c.state = 'negotiation' AND "+unanswered)
	l.Where(f.Queue == EndingSoon, `c.state = 'signed' AND c.ends_on BETWEEN @today AND @horizon
		AND coalesce(c.replaced_on > c.ends_on + 1, true)`)
	return l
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
