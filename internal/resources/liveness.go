package resources

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/system/livesite"
)

// Liveness is what is known of a seed's live site.
type Liveness struct {
	State livesite.State
	// Last is the latest try, and Tries counts those that failed in a row.
	Last      livesite.Finding
	Tries     int32
	CheckedAt *time.Time
	// Asks is set while the curator has not said what to do about the State.
	Asks bool

	// asked names the trouble that the curator was last asked about.
	asked string
}

func livenessOf(row db.SeedsOfRow) (Liveness, error) {
	if row.State == nil {
		return Liveness{State: livesite.Unknown}, nil
	}
	l := Liveness{
		State: livesite.State(*row.State), Tries: *row.Tries, CheckedAt: row.CheckedAt,
		Asks: !*row.Answered, asked: *row.Asked,
	}
	err := json.Unmarshal(row.Finding, &l.Last)
	return l, err
}

// after takes in one more try. Trouble counts once it has been seen that many
// times in a row, and the same trouble is asked about once.
func (l Liveness) after(f livesite.Finding, at time.Time, tries int) Liveness {
	l.CheckedAt = &at
	switch {
	case f.State == livesite.Up:
		return Liveness{State: f.State, Last: f, CheckedAt: &at}
	case f.State == livesite.Unknown && l.asked != "":
		return l // It tells nothing new, and would hide why the site was marked.
	case f.State == livesite.Unknown:
		l.Last, l.Tries = f, 0
		return l
	}
	l.Last, l.Tries = f, l.Tries+1
	if trouble := string(f.State) + " " + f.Target.Site(); int(l.Tries) >= tries {
		l.State, l.Asks, l.asked = f.State, l.Asks || l.asked != trouble, trouble
	}
	return l
}

func putLiveness(ctx context.Context, tx pgx.Tx, seedID int64, l Liveness) error {
	finding, err := json.Marshal(l.Last)
	if err != nil {
		return err
	}
	return db.New(tx).PutLiveness(ctx, db.PutLivenessParams{
		SeedID: seedID, State: string(l.State), Finding: finding, Tries: l.Tries,
		Asked: l.asked, Answered: !l.Asks, CheckedAt: l.CheckedAt,
	})
}

func (r Resource) seed(id int64) (Seed, error) {
	others := func(s Seed) bool { return s.ID != id }
	return postgres.One(slices.DeleteFunc(r.Seeds(), others), nil)
}
