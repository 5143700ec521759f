package qa

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// Norms are what is normal for one resource.
type Norms struct {
	// Thresholds override the settings.
	Thresholds findings.Thresholds
	// Accepted are the kinds of finding that stay quiet.
	Accepted []findings.Kind
	Version  int64
}

// NormsForm is what a curator fills in.
type NormsForm struct {
	Thresholds Typed           `form:"thresholds"`
	Accepted   []findings.Kind `form:"accepted"`
	Version    int64           `form:"version"`
}

// Form gives the norms as they are typed.
func (n Norms) Form() NormsForm { return NormsForm{typedOf(n.Thresholds), n.Accepted, n.Version} }

func (n Norms) fields() audit.Fields {
	accepted := audit.Fields{{"flaw", strings.Join(names(n.Accepted), "\n")}}
	return append(typedOf(n.Thresholds).fields(), accepted...)
}

// Norms gives those of a resource, which may be zero.
func (d *Desk) Norms(ctx context.Context, resourceID int64) (_ Norms, err error) {
	defer fault.Wrap(&err, "read what is normal for resource %d", resourceID)
	return loadNorms(ctx, d.queries(), resourceID)
}

func loadNorms(ctx context.Context, q *db.Queries, resourceID int64) (n Norms, _ error) {
	if resourceID == 0 {
		return n, nil
	}
	row, err := q.Norms(ctx, resourceID)
	if errors.Is(err, pgx.ErrNoRows) {
		return n, nil
	} else if err != nil {
		return n, err
	}
	n.Version = row.Version
	n.Accepted = postgres.Map(row.Accepted, func(k string) findings.Kind { return findings.Kind(k) })
	err = json.Unmarshal(row.Thresholds, &n.Thresholds)
	return n, err
}

// SaveNorms judges the resource's latest results again under them.
func (d *Desk) SaveNorms(
	ctx context.Context, by accounts.User, id int64, in NormsForm,
) (err error) {
	defer fault.Wrap(&err, "change what is normal for resource %d", id)
	problems := fault.Invalid{}
	n := Norms{Thresholds: in.Thresholds.read(problems)}
	n.Accepted = slices.DeleteFunc(findings.Kinds(), func(k findings.Kind) bool {
		return !k.MayBeNormal() || !slices.Contains(in.Accepted, k)
	})
	r, err := d.c.Resources.Resource(ctx, id)
	old, failure := d.Norms(ctx, id)
	if err := cmp.Or(by.May(accounts.Check), err, failure, problems.Err()); err != nil {
		return err
	}
	err = d.inTx(ctx, func(tx pgx.Tx) error {
		err := postgres.Changed(db.New(tx).SaveNorms(ctx, db.SaveNormsParams{
			ResourceID: id, Thresholds: encode(n.Thresholds), Accepted: names(n.Accepted),
			Version: in.Version,
		}))
		if err != nil {
			return err
		}
		return audit.WriteEdit(ctx, tx, audit.Entry{
			At: d.c.Clock.Now(), By: by.Actor(), Action: "resource.norms", Subject: r.Object(),
			Name: r.Title, Changes: audit.Diff(old.fields(), n.fields()),
		})
	})
	if err != nil {
		return err
	}
	return d.rejudge(ctx, id)
}

// Accept takes a result's finding as normal for its resource.
func (d *Desk) Accept(ctx context.Context, by accounts.User, id int64, kind findings.Kind) error {
	item, err := d.Item(ctx, id)
	if err != nil {
		return err
	} else if item.ResourceID == 0 || !kind.MayBeNormal() {
		return fault.ErrConflict
	}
	n, err := d.Norms(ctx, item.ResourceID)
	if err != nil {
		return err
	}
	n.Accepted = append(n.Accepted, kind)
	if err := d.SaveNorms(ctx, by, item.ResourceID, n.Form()); err != nil {
		return err
	}
	return d.inTx(ctx, func(tx pgx.Tx) error { return d.judgeAgain(ctx, tx, item.Result) })
}
