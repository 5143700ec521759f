package contracts

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// MergePublishers makes two publishers one. The kept one gains the other's
// contacts, contracts, resources, timeline and history.
func (d *Desk) MergePublishers(
	ctx context.Context, by accounts.User, goneID, keptID int64,
) (err error) {
	defer fault.Wrap(&err, "merge publisher %d into %d", goneID, keptID)
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		q := db.New(tx)
		rows, err := q.LockPublishersForMerge(ctx, []int64{goneID, keptID})
		if err != nil || len(rows) < 2 {
			return cmp.Or(err, fault.ErrConflict)
		}
		gone, kept := publisherOf(rows[0]), publisherOf(rows[1])
		if gone.ID != goneID {
			gone, kept = kept, gone
		}
		p := kept.joinedBy(gone)
		entry := d.publisherEntry(by, "publisher.merge", p, kept.fields(), p.fields())
		entry.Changes = append([]audit.Change{{Field: "merged", To: gone.Name}}, entry.Changes...)
		return postgres.InTurn(
			func() error { return d.settleBlankets(ctx, tx, goneID, keptID) },
			func() error {
				return q.MovePublisher(ctx, db.MovePublisherParams{FromID: goneID, IntoID: keptID})
			},
			func() error { return q.DeletePublisher(ctx, goneID) },
			func() error { return updatePublisher(ctx, q, p) },
			func() error { return audit.Merge(ctx, tx, gone.Object(), kept.Object()) },
			func() error { return audit.Write(ctx, tx, entry) },
			// A blanket contract of either now covers the resources of both.
			func() error {
				return d.touchContract(ctx, tx, Contract{Blanket: true, PublisherID: keptID})
			},
		)
	})
}

// joinedBy puts into the note what has no other place.
func (p Publisher) joinedBy(other Publisher) Publisher {
	notes := []string{p.Note, other.Note}
	p.Address = cmp.Or(p.Address, other.Address)
	if other.Address != "" && other.Address != p.Address {
		notes = append(notes, other.Name+":\n"+other.Address)
	}
	notes = slices.DeleteFunc(slices.Compact(notes), func(note string) bool { return note == "" })
	p.Note = strings.Join(notes, "\n\n")
	p.formerNames = slices.Concat(p.formerNames, other.formerNames, []string{
		strings.ToLower(other.Name),
	})
	return p
}
