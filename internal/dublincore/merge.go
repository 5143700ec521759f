package dublincore

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Merge joins a resource's record to another's. What readers did not see never
// joins what they do: its values are returned instead.
func (d *Desk) Merge(
	ctx context.Context, tx pgx.Tx, by audit.Actor, gone, kept resources.Resource,
) (left audit.Fields, err error) {
	defer fault.Wrap(&err, "merge records")
	both, err := d.in(tx).named(ctx, []string{nameOf(gone.Object()), nameOf(kept.Object())})
	if err != nil || both[0].ID == 0 {
		return nil, err
	}
	other, old := both[0], both[1]
	outlooks, err := d.access.In(tx).Outlooks(ctx, []weburl.URL{gone.Seed.URL})
	if err != nil {
		return nil, err
	}
	// Only an accepted resource's record may become published.
	shown := other.State == Published && !outlooks[0].Hidden &&
		(kept.Selection == resources.Accepted || old.State == Published)
	barred := other.State == Withdrawn || outlooks[0].Hidden
	r, joined := old, old.joinedBy(other.Content)
	switch fits := joined.withinLimits() == nil; {
	case barred && old.State == "":
		r.State, r.Content = Withdrawn, other.Content
	case barred && old.State == Draft:
		left = other.Content.fields()
	case shown == (old.State == Published) && fits:
		r.State, r.Content = cmp.Or(old.State, Draft), joined
	case shown && (old.State == "" || old.State == Draft):
		r.State, r.Content, left = Published, other.Content, old.Content.fields()
	default:
		left = other.Content.fields()
	}
	r.dismiss(other.dismissed...)
	if err := db.New(tx).DeleteRecord(ctx, other.ID); err != nil {
		return nil, err
	}
	return left, d.store(ctx, tx, by, "record.edit", change{old, r})
}
