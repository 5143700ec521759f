package dublincore

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/livesite"
)

// Mover takes in what another system kept. Its caller checks the permission.
type Mover struct {
	desk *Desk
	tx   pgx.Tx
	by   audit.Actor
}

// Mover works in the caller's transaction.
func (d *Desk) Mover(tx pgx.Tx, by audit.Actor) Mover { return Mover{d.atLength().in(tx), tx, by} }

// Add stores the first records of new resources or collections, with those of
// their values that pass the checks.
func (m Mover) Add(ctx context.Context, list ...Record) (err error) {
	defer fault.Wrap(&err, "move in records")
	return m.desk.store(ctx, m.tx, m.by, "record.import", postgres.Map(list, func(r Record) change {
		claims := postgres.Map(r.Statements, func(s metadata.Statement) livesite.Claim {
			return known(s.Element, shortened(s.Text), s.Lang)
		})
		fresh := started(r.Of, usable(claims))
		fresh.State, fresh.Subjects = r.State, r.Subjects
		fresh.Statements = fresh.Statements[:min(len(fresh.Statements), maxValues-len(r.Subjects))]
		return change{Record{Of: r.Of}, fresh}
	})...)
}

// Subjects gives the subjects with these keys, as far as they exist.
func (m Mover) Subjects(ctx context.Context, keys ...string) ([]Subject, error) {
	return m.desk.subjectsByKey(ctx, keys...)
}

// AddSubjects stores the headings whose codes are free, and gives all as they stand, by key.
func (m Mover) AddSubjects(
	ctx context.Context, headings []metadata.Heading,
) (_ map[string]Subject, err error) {
	defer fault.Wrap(&err, "move in subjects")
	keys := postgres.Map(headings, func(h metadata.Heading) string {
		return Subject{Heading: h}.Key()
	})
	found, err := m.Subjects(ctx, keys...)
	if err != nil {
		return nil, err
	}
	stored := postgres.Index(found, Subject.Key)
	var fresh []subjectRow
	for i, h := range headings {
		if _, taken := stored[keys[i]]; !taken {
			search := postgres.SearchText(h.LabelCS, h.LabelEN, keys[i], h.UDC)
			fresh, stored[keys[i]] = append(fresh, subjectRow{Heading: h, Search: search}), Subject{}
		}
	}
	if err := m.desk.putSubjects(ctx, imports.Job{Tx: m.tx, By: m.by}, fresh); err != nil {
		return nil, err
	}
	found, err = m.Subjects(ctx, keys...)
	return postgres.Index(found, Subject.Key), err
}

// Withdraw takes an object's record off the portal, if it is there.
func (m Mover) Withdraw(ctx context.Context, of audit.Object) (withdrawn bool, err error) {
	defer fault.Wrap(&err, "withdraw %s", nameOf(of))
	return m.desk.withdraw(ctx, m.tx, m.by, of)
}
