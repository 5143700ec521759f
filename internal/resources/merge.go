package resources

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Absorbed is what was said of a resource when it was merged into another.
type Absorbed struct {
	Fields audit.Fields `json:"fields"`
	// PictureID is its thumbnail, unless that went on to serve the other.
	PictureID int64     `json:"picture,omitempty"`
	At        time.Time `json:"at"`
}

// Merger hands what another desk holds of one resource over to another. It
// returns the values for which that one has no place.
type Merger func(
	ctx context.Context, tx pgx.Tx, by audit.Actor, gone, kept Resource,
) (left audit.Fields, err error)

// Merge makes two resources one. The kept one's details and decision stand;
// all else of the other joins it, or stays on record as Absorbed.
func (d *Desk) Merge(ctx context.Context, by accounts.User, goneID, keptID int64) (err error) {
	defer fault.Wrap(&err, "merge resource %d into %d", goneID, keptID)
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		ids := []int64{goneID, keptID}
		if err := lockForMerge(ctx, db.New(tx), ids); err != nil {
			return err
		}
		both, err := load(ctx, tx, ids)
		if err != nil || len(both) < 2 {
			return cmp.Or(err, fault.ErrConflict)
		}
		gone, kept := both[0], both[1]
		switch {
		case goneID == keptID:
			return fault.Field(fault.Whole, "merge_with_itself")
		case gone.Selection == Accepted && kept.Selection != Accepted:
			return fault.Field(fault.Whole, "merge_drops_accepted")
		case len(gone.Seeds())+len(kept.Seeds()) > MaxSeeds:
			return fault.Field(fault.Whole, "too_many_seeds", MaxSeeds)
		}
		return d.merge(ctx, tx, by.Actor(), gone, kept)
	})
}

// lockForMerge waits for an import before it holds anything that others need.
func lockForMerge(ctx context.Context, q *db.Queries, ids []int64) error {
	if err := q.LockSeeds(ctx); err != nil {
		return err
	}
	if err := q.ClaimMerges(ctx); err != nil {
		return err
	}
	return q.LockForMerge(ctx, ids)
}

// HoldMerges keeps every resource from being merged away until the transaction
// ends. It must come before the transaction's other locks.
func HoldMerges(ctx context.Context, tx pgx.Tx) error { return db.New(tx).HoldMerges(ctx) }

func (d *Desk) merge(ctx context.Context, tx pgx.Tx, by audit.Actor, gone, kept Resource) error {
	q, record := db.New(tx), Absorbed{Fields: gone.Fields(), At: d.clock.Now()}
	for _, merger := range d.above.Mergers {
		left, err := merger(ctx, tx, by, gone, kept)
		if err != nil {
			return err
		}
		record.Fields = append(record.Fields, left...)
	}
	r, err := mergeRounds(ctx, tx, gone, kept)
	if err != nil {
		return err
	}
	record.PictureID = gone.Thumbnail.PictureID
	if kept.Thumbnail.PictureID == 0 && record.PictureID != 0 {
		err = putThumbnail(ctx, tx, kept.ID, Thumbnail{Picture: gone.Thumbnail.Picture})
		if err != nil {
			return err
		}
		record.PictureID = 0
	}
	r = r.joinedBy(gone, record)
	changes := append([]audit.Change{{Field: "merged", To: gone.Title}},
		audit.Diff(kept.Fields(), r.Fields())...)
	return postgres.InTurn(
		func() error {
			return q.MoveBelongings(ctx, db.MoveBelongingsParams{FromID: gone.ID, IntoID: kept.ID})
		},
		func() error { return q.DeleteResource(ctx, gone.ID) },
		func() error { return saveDetails(ctx, q, r) },
		func() error { return audit.Merge(ctx, tx, gone.Object(), kept.Object()) },
		func() error { return audit.Write(ctx, tx, d.entry(by, "resource.merge", r, changes)) },
		func() error { return d.tellNominators(ctx, tx, kept.ID) },
	)
}

// joinedBy fills the gaps in r's details from the other's.
func (r Resource) joinedBy(other Resource, record Absorbed) Resource {
	if r.Title == titleFor(r.Seed.URL) && other.Title != titleFor(other.Seed.URL) {
		r.Title = other.Title
	}
	r.Description, r.Note = cmp.Or(r.Description, other.Description), cmp.Or(r.Note, other.Note)
	r.Language, r.ISSN = cmp.Or(r.Language, other.Language), cmp.Or(r.ISSN, other.ISSN)
	r.Curator, r.Urgent = cmp.Or(r.Curator, other.Curator), r.Urgent || other.Urgent
	if r.Proposer == ByCurator && r.ProposerName == "" {
		r.Proposer, r.ProposerName = other.Proposer, other.ProposerName
	}
	r.Keywords = withKeywords(r.Keywords, strings.Join(other.Keywords, ","))
	r.OtherSeeds = slices.Concat(r.OtherSeeds, other.Seeds())
	r.Absorbed = slices.Concat(r.Absorbed, other.Absorbed, []Absorbed{record})
	return r
}

// mergeRounds puts the other's rounds before the kept one's. Where both are
// open, the two rounds become one, as far as no curator voted in both.
func mergeRounds(ctx context.Context, tx pgx.Tx, gone, kept Resource) (Resource, error) {
	q := db.New(tx)
	if gone.Selection.Open() && kept.Selection.Open() {
		moved, err := q.MoveOpenVotes(ctx, db.MoveOpenVotesParams{
			FromID: gone.ID, FromRound: gone.Round, IntoID: kept.ID, IntoRound: kept.Round,
		})
		if err != nil {
			return kept, err
		}
		if moved > 0 {
			kept.Selection = InRating
		}
	}
	if err := keepImportedDecision(ctx, tx, gone); err != nil {
		return kept, err
	}
	shift, err := q.LastUsedRound(ctx, gone.ID)
	if err != nil {
		return kept, err
	}
	kept.Round += shift
	return kept, postgres.InTurn(
		func() error {
			return q.MoveRounds(ctx, db.MoveRoundsParams{FromID: gone.ID, IntoID: kept.ID, Shift: shift})
		},
		func() error { return q.SettleRounds(ctx, kept.ID) },
		func() error { return updateSelection(ctx, q, kept) },
	)
}

// unlessMerged lets background work pass over what was merged away meanwhile.
func unlessMerged(err error) error {
	if errors.Is(err, fault.ErrNotFound) {
		return nil
	}
	return err
}
