package dublincore

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Entry is a record with all that is computed of it, and so is never stale.
type Entry struct {
	Record
	// Seeds are a resource's, the main one first. Another that is hidden is left out.
	Seeds []access.Outlook
	// PartOf are the published collections that it lies in.
	PartOf []Record
}

// Main is the outlook of the main seed. It is zero for a collection.
func (e Entry) Main() access.Outlook { return append(slices.Clip(e.Seeds), access.Outlook{})[0] }

// Visible reports whether readers and harvesters get the record.
func (e Entry) Visible() bool {
	return e.State == Published && (e.OfCollection() || len(e.Seeds) > 0 && !e.Main().Hidden)
}

// Span is the first and last capture of any seed.
func (e Entry) Span() (span archive.Span) {
	for _, s := range e.Seeds {
		if !s.First.IsZero() && (span.First.IsZero() || s.First.Before(span.First)) {
			span.First = s.First
		}
		if s.Last.After(span.Last) {
			span.Last = s.Last
		}
	}
	return span
}

// Rights gives the key of the text that says who may see the captures, and that text's argument.
func (e Entry) Rights() (key string, arg any) {
	switch o := e.Main(); {
	case e.OfCollection():
		return "statement.collection", nil
	case o.Hidden:
		return "statement.blocked", nil
	case o.Level == access.Public && len(o.Contract.Exclusions) > 0:
		return "statement.open_partly", nil
	case o.Reason == access.UnderLicence:
		return "statement.licence", o.Contract.Licence.String()
	case o.Level == access.Public:
		return "statement.open", nil
	case o.Reason == access.Embargoed:
		return "statement.embargo", o.Contract.EmbargoMonths
	case o.OnceOpen:
		return "statement.earlier_open", nil
	}
	return "statement.reading_room", nil
}

// Entry computes the rest of one record.
func (d *Desk) Entry(ctx context.Context, r Record) (_ Entry, err error) {
	defer fault.Wrap(&err, "describe %s", r.Name())
	return postgres.One(d.entries(ctx, []Record{r}))
}

func (d *Desk) entriesByID(ctx context.Context, ids []int64) ([]Entry, error) {
	records, err := d.Records(ctx, ids)
	if err != nil {
		return nil, err
	}
	return d.entries(ctx, records)
}

func (d *Desk) entriesNamed(ctx context.Context, names []string) ([]Entry, error) {
	records, err := d.named(ctx, names)
	if err != nil {
		return nil, err
	}
	return d.entries(ctx, records)
}

func (d *Desk) entries(ctx context.Context, records []Record) ([]Entry, error) {
	ids := map[audit.Kind][]int64{}
	for _, r := range records {
		ids[r.Of.Kind] = append(ids[r.Of.Kind], r.Of.ID)
	}
	seeds, err := d.seedsOf(ctx, ids[audit.Resource])
	if err != nil {
		return nil, err
	}
	shelves, err := d.shelves(ctx, ids[audit.Resource], ids[audit.Collection])
	return postgres.Map(records, func(r Record) Entry {
		e := Entry{Record: r, PartOf: shelves.above(r.Of)}
		if !r.OfCollection() {
			e.Seeds = seeds[r.Of.ID]
		}
		return e
	}), err
}

func (d *Desk) seedsOf(ctx context.Context, ids []int64) (map[int64][]access.Outlook, error) {
	rows, err := db.New(d.pool).SeedsOf(ctx, ids)
	if err != nil {
		return nil, err
	}
	outlooks, err := d.access.Outlooks(ctx, postgres.Map(rows, func(row db.SeedsOfRow) weburl.URL {
		return row.URL
	}))
	seeds := map[int64][]access.Outlook{}
	for i, o := range outlooks {
		if id := rows[i].ResourceID; len(seeds[id]) == 0 || !o.Hidden {
			seeds[id] = append(seeds[id], o)
		}
	}
	return seeds, err
}
