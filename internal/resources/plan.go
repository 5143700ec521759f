package resources

import (
	"context"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Plan says which resources some harvest takes.
type Plan struct {
	// Found are taken whatever their selection, as are the members of Collections.
	Found, Collections []int64
	// Named are taken while they are accepted, as are those with one of the Frequencies.
	Named       []int64
	Frequencies []string
	AllAccepted bool
}

const (
	scheduled = `FROM resource_schedules
		WHERE frequency = ANY(@frequencies) AND coalesce(ends_on >= @today, true)`
	collected = "FROM collection_members WHERE collection_id = ANY(@collections)"
	planned   = `r.id = ANY(@found) OR r.selection = 'accepted' AND (@all_accepted
		OR r.id = ANY(@named) OR EXISTS (SELECT ` + scheduled + ` AND resource_id = r.id OFFSET 0))
		OR EXISTS (SELECT ` + collected + ` AND resource_id = r.id OFFSET 0)`
)

func (d *Desk) byPlan(ctx context.Context, l *postgres.List, wanted bool) error {
	p, err := d.above.Plan(ctx)
	if err != nil {
		return err
	}
	collections, err := d.withParts(ctx, p.Collections)
	if err != nil {
		return err
	}
	round, err := db.New(d.pool).ResourcesRoundSeedMembers(ctx, collections)
	// A nil slice would be NULL, which is neither in the set nor outside it.
	l.Args["found"] = append(append([]int64{}, p.Found...), round...)
	l.Args["named"] = append([]int64{}, p.Named...)
	l.Args["frequencies"], l.Args["collections"] = p.Frequencies, collections
	l.Args["all_accepted"], l.Uneven = p.AllAccepted, true
	l.Where(wanted, planned)
	l.Where(!wanted, "NOT ("+planned+")")
	// Where few are planned, most of the table would be read to find them.
	if wanted && !p.AllAccepted && inOrderOfIDs(l) {
		walk(l, "FROM unnest(@found::bigint[] || @named::bigint[]) resource_id", scheduled,
			collected+" AND resource_id IS NOT NULL")
	}
	return err
}
