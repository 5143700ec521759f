package dublincore

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
)

// publication is what harvesters were last told of a record.
type publication struct {
	Name     string   `json:"name"`
	Visible  bool     `json:"visible"`
	Digest   string   `json:"digest"`
	Sets     []string `json:"sets"`
	EverSets []string `json:"ever_sets"`
	// Facets are what readers browse it by, as of that Version of the record.
	Facets  [][3]string `json:"facets"`
	Version int64       `json:"version"`
	// Read is the digest that was stored, or empty.
	Read string `json:"read"`
}

func (x exporter) publication(e Entry) publication {
	if !e.Visible() {
		return publication{Name: e.Name(), Digest: e.Name(), Facets: [][3]string{}}
	}
	r := x.record(e)
	r.Created, r.Changed = time.Time{}, time.Time{}
	p := publication{Name: e.Name(), Visible: true, Sets: setsOf(e)}
	p.Facets, p.Version = facetsOf(e.Record), e.Version
	sum := sha256.New()
	fmt.Fprintln(sum, r, p.Sets, e.Version)
	for _, collection := range e.PartOf {
		fmt.Fprintln(sum, collection.Values(metadata.Title))
	}
	p.Digest = hex.EncodeToString(sum.Sum(nil)[:16])
	return p
}

// publish brings the publications of records that were just stored up to date.
func (d *Desk) publish(ctx context.Context, list []Record) error {
	list = slices.DeleteFunc(slices.Clone(list), func(r Record) bool { return r.State == Draft })
	if len(list) == 0 {
		return nil
	}
	if slices.ContainsFunc(list, Record.OfCollection) {
		// Its members name it.
		if err := d.doubt(ctx, anyFact, time.Time{}, allRecords); err != nil {
			return err
		}
	}
	if d.lengthy {
		return nil // The trigger on records has doubted each.
	}
	entries, err := d.entries(ctx, list)
	if err != nil {
		return err
	}
	return d.stamp(ctx, entries)
}

// outdated gives the publications of the entries that are not as harvesters were last told.
func (d *Desk) outdated(entries []Entry, rows []db.Publication) (list []publication) {
	stored := postgres.Index(rows, func(row db.Publication) string { return row.Name })
	x := d.exporter(library.Settings{})
	for _, e := range entries {
		p := x.publication(e)
		old, known := stored[p.Name]
		if p.Digest == old.Digest && p.Version == old.Version || !known && !p.Visible {
			continue
		}
		ever := slices.Values(slices.Concat(old.EverSets, p.Sets))
		p.Read, p.EverSets = old.Digest, append([]string{}, slices.Compact(slices.Sorted(ever))...)
		if !p.Visible {
			p.Sets = p.EverSets
		}
		list = append(list, p)
	}
	return list
}

// stamp moves the datestamps of the entries that are outdated. It needs a transaction.
func (d *Desk) stamp(ctx context.Context, entries []Entry) error {
	q := db.New(d.pool)
	rows, err := q.PublicationsByName(ctx, postgres.Map(entries, Entry.Name))
	changed := d.outdated(entries, rows)
	if err != nil || len(changed) == 0 {
		return err
	}
	encoded, err := json.Marshal(changed)
	if err := cmp.Or(err, q.HoldStamps(ctx)); err != nil {
		return err
	}
	written, err := q.PutPublications(ctx, db.PutPublicationsParams{
		Publications: encoded, Now: d.clock.Now(),
	})
	if err != nil || written == int64(len(changed)) {
		return err
	}
	// Someone else wrote meanwhile, and either may have known more.
	names := postgres.Map(changed, func(p publication) string { return p.Name })
	return d.doubt(ctx, hiding, time.Time{}, names...)
}

// stampApart is stamp in a short transaction of its own.
func (d *Desk) stampApart(ctx context.Context, entries []Entry) error {
	return postgres.Briefly(ctx, d.pool, func(tx pgx.Tx) error {
		return d.in(tx).stamp(ctx, entries)
	})
}

// dated gives each entry that readers see the time of its last change of any
// kind, since a library's system may replace only a record that is newer.
func (d *Desk) dated(ctx context.Context, entries []Entry) ([]Entry, error) {
	rows, err := db.New(d.pool).PublicationsByName(ctx, postgres.Map(entries, Entry.Name))
	stamps := map[string]time.Time{}
	for _, row := range rows {
		stamps[row.Name] = row.StampedAt
	}
	for _, p := range d.outdated(entries, rows) {
		if p.Digest != p.Read {
			stamps[p.Name] = d.clock.Now()
		}
	}
	for i, e := range entries {
		if stamp := stamps[e.Name()]; e.Visible() && stamp.After(e.ChangedAt) {
			entries[i].ChangedAt = stamp
		}
	}
	return entries, err
}
