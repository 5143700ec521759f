package api

import (
	"cmp"
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive/fixity"
)

// FixityCheck is a pass over the stored files.
type FixityCheck struct {
	ID         int64      `json:"id"`
	StartedAt  time.Time  `json:"started_at"`
	FinishedAt *time.Time `json:"finished_at"`
	Files      int64      `json:"files"`
	Bytes      int64      `json:"bytes"`
	Repaired   int64      `json:"repaired"`
	Faults     int64      `json:"faults"`
	Trouble    string     `json:"trouble,omitempty"`
}

// FixityFinding is a file that is not as it was stored.
type FixityFinding struct {
	Kind     string `json:"kind" enum:"changed,missing,unreadable,unknown,orphans"`
	Place    string `json:"place"`
	File     string `json:"file"`
	Repaired bool   `json:"repaired"`
}

func (a *api) fixityOperations() {
	k := kind[fixity.Check, FixityCheck]{
		api: a, path: "/fixity-checks", name: "a fixity check", find: a.Fixity.Check,
		show: plainly(func(c fixity.Check) FixityCheck {
			return FixityCheck{
				c.ID, c.StartedAt, c.FinishedAt, c.Files, c.Bytes, c.Repaired, c.Faults, c.Trouble,
			}
		}),
	}
	k.queue(on("GET /fixity-checks", accounts.View, "List fixity checks"), a.Fixity.Checks)
	k.readable(accounts.View)
	create(k, on("POST /fixity-checks", accounts.Keep, "Have every file checked"), func(
		ctx context.Context, by accounts.User, _ *none,
	) (int64, error) {
		return a.Fixity.Order(ctx, by)
	})
	ask(a, k.at("GET findings", accounts.View, "List what it found"), func(
		ctx context.Context, _ accounts.User, in *PagedIn,
	) (Page[FixityFinding], error) {
		page, err := a.Fixity.Findings(ctx, in.ID, 0, in.after())
		return pageOf(page, func(f fixity.Finding) FixityFinding {
			return FixityFinding{string(f.Kind), string(f.Place), f.Name, f.Repaired}
		}), cmp.Or(err, k.exists(ctx, in.ID))
	})
}
