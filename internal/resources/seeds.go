package resources

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// MaxSeeds is how many seeds a resource may have.
const MaxSeeds = 200

// Seed is an address at which a crawl starts, with its scope.
type Seed struct {
	ID int64
	weburl.Scope
	// From and Until are the first and last day on which it is harvested. Either may be nil.
	From, Until *time.Time
	Live        Liveness
}

// Current reports whether harvests take the seed on that day.
func (s Seed) Current(day time.Time) bool {
	return !s.Ended(day) && (s.From == nil || !s.From.After(day))
}

// Ended reports whether the seed's last day was before that day.
func (s Seed) Ended(day time.Time) bool { return s.Until != nil && s.Until.Before(day) }

// TypedSeed is a row of the form of seeds.
type TypedSeed struct {
	URL   string           `form:"url"`
	Scope weburl.ScopeKind `form:"scope"`
	From  string           `form:"starts_on"`
	Until string           `form:"ends_on"`
}

func (s Seed) typed() TypedSeed {
	return TypedSeed{s.URL.String(), s.Kind, calendar.Format(s.From), calendar.Format(s.Until)}
}

// read names its problems after the row's fields, behind the prefix.
func (in TypedSeed) read(problems fault.Invalid, prefix string, of Resource) (s Seed) {
	s.Scope, _ = problems.Scope(prefix+"url", of.tidy(in.URL), in.Scope)
	s.From, s.Until = problems.Period(prefix+"starts_on", in.From, prefix+"ends_on", in.Until)
	return s
}

// seedLines writes each seed as "URL scope from..until", without the dates if it has none.
func seedLines(seeds []Seed) string {
	return strings.Join(postgres.Map(seeds, func(s Seed) string {
		in := s.typed()
		return strings.TrimSuffix(in.URL+" "+string(in.Scope)+" "+in.From+".."+in.Until, " ..")
	}), "\n")
}

// ReadSeedLines reads seeds as exports and the history hold them.
// A line needs only its address.
func ReadSeedLines(text string) (seeds []TypedSeed) {
	for _, word := range strings.Fields(text) {
		from, until, isPeriod := strings.Cut(word, "..")
		switch last := len(seeds) - 1; {
		case last >= 0 && slices.Contains(weburl.ScopeKinds(), weburl.ScopeKind(word)):
			seeds[last].Scope = weburl.ScopeKind(word)
		case last >= 0 && isPeriod && !strings.Contains(word, "/"):
			seeds[last].From, seeds[last].Until = from, until
		default:
			seeds = append(seeds, TypedSeed{URL: word})
		}
	}
	return seeds
}

// SeedsEdit is the form of all a resource's seeds. A row without an address is dropped.
type SeedsEdit struct {
	Seeds []TypedSeed `form:"seeds"`
	// Main is the position of the main seed.
	Main    int   `form:"main"`
	Version int64 `form:"version"`
}

// SeedsEdit gives the resource's seeds for editing.
func (r Resource) SeedsEdit() SeedsEdit {
	return SeedsEdit{Seeds: postgres.Map(r.Seeds(), Seed.typed), Version: r.Version}
}

// apply also gives the field of each seed, by its index key.
func (in SeedsEdit) apply(old Resource) (Resource, map[string]string, fault.Invalid) {
	r, problems, fieldOf := old, fault.Invalid{}, map[string]string{}
	r.Seed, r.OtherSeeds = Seed{}, nil
	for i, row := range in.Seeds {
		prefix := fmt.Sprintf("seeds[%d].", i)
		switch {
		case i == in.Main && row.URL == "":
			problems.Add(prefix+"url", "main_seed_empty")
		case i == in.Main:
			r.Seed = row.read(problems, prefix, old)
			fieldOf[r.Seed.URL.Key()] = prefix + "url"
		case row.URL != "":
			s := row.read(problems, prefix, old)
			r.OtherSeeds, fieldOf[s.URL.Key()] = append(r.OtherSeeds, s), prefix+"url"
		}
	}
	if in.Main < 0 || in.Main >= len(in.Seeds) {
		problems.Add(fault.Whole, "main_seed_empty")
	}
	return r, fieldOf, problems
}

// EditSeeds replaces a resource's seeds.
func (d *Desk) EditSeeds(
	ctx context.Context, by accounts.User, id int64, in SeedsEdit,
) (err error) {
	defer fault.Wrap(&err, "edit seeds of resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, old Resource) error {
		if in.Version != old.Version {
			return fault.ErrConflict
		}
		r, fieldOf, problems := in.apply(old)
		if len(r.OtherSeeds) >= MaxSeeds {
			problems.Add(fault.Whole, "too_many_seeds", MaxSeeds)
		}
		if err := problems.Err(); err != nil {
			return err
		}
		err := d.save(ctx, tx, by.Actor(), "resource.seeds", old, r)
		if taken, is := errors.AsType[seedTaken](err); is {
			return taken.problem(fieldOf[taken.key])
		}
		return err
	})
}
