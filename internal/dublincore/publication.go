package dublincore

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/library"
	"github.com/waadmin/waadmin/internal/postgres"
)

// publication is what harvesters were last told of a record.
type publication struct {
	Name    string   `json:"name"`
	Visible bool     `json:"visible"`
	Digest  string   `json:"digest"`
	Sets    []string `json:"sets"`
}

func (x exporter) publication(e Entry) publication {
	if !e.Visible() {
		return publication{Name: e.Name(), Digest: e.Name()}
	}
	r := x.record(e)
	r.Created, r.Changed = time.Time{}, time.Time{}
	p := publication{Name: e.Name(), Visible: true, Sets: setsOf(e)}
	sum := sha256.New()
	fmt.Fprintln(sum, r, p.Sets, e.Version)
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
		if err := d.doubt(ctx, anyFact, time.Time{}); err != nil {
			return err
		}
	}
	entries, err := d.entries(ctx, list)
	if err != nil {
		return err
	}
	return d.stamp(ctx, entries)
}

// stamp moves the datestamp of each entry that is not as harvesters were last told.
func (d *Desk) stamp(ctx context.Context, entries []Entry) error {
	rows, err := db.New(d.pool).PublicationsByName(ctx, postgres.Map(entries, Entry.Name))
	if err != nil {
		return err
	}
	stored := postgres.Index(rows, func(row db.Publication) string { return row.Name })
	x, params := d.exporter(library.Settings{}), db.PutPublicationsParams{Now: d.clock.Now()}
	var changed []publication
	for _, e := range entries {
		p := x.publication(e)
		old, known := stored[p.Name]
		if p.Digest == old.Digest || !known && !p.Visible {
			continue
		}
		if !p.Visible {
			p.Sets = old.Sets // Whoever harvests a set must learn of the deletion.
		}
		changed, params.DigestsRead = append(changed, p), append(params.DigestsRead, old.Digest)
	}
	if len(changed) == 0 {
		return nil
	}
	if params.Publications, err = json.Marshal(changed); err != nil {
		return err
	}
	written, err := db.New(d.pool).PutPublications(ctx, params)
	if err != nil || written == int64(len(changed)) {
		return err
	}
	// Someone else wrote meanwhile, and either may have known more.
	return errors.Join(d.doubt(ctx, hiding, time.Time{}), d.doubt(ctx, anyFact, time.Time{}))
}
