package seeder

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// survey is what the dump says about rights. It is the one part that is held in memory whole.
type survey struct {
	// sources also has those that are only referred to, as deleted.
	sources map[int64]*source
	// signatories are the publishers that have a contract.
	signatories map[int64]bool
	// allowed has the scope keys of Seeder's allow list, and harvested those of its seed lists.
	allowed, harvested map[string]bool
	// closed has the scopes of all other seeds, and inside gives those that lie in a seed's scope.
	closed map[string]weburl.Scope
	inside map[string][]weburl.Scope
}

// The states of a source that the code treats apart.
const (
	statePublic  = "success"
	stateForced  = "forced"
	stateVoting  = "voting"
	stateDeleted = "deleted"
)

type source struct {
	pk           int64
	title, state string
	seeds        []seed
	// contract is the key of a valid one if it is contracted, and else of any.
	contract   int64
	contracted bool
}

func (s *source) public() bool { return s.state == statePublic }

func (s *source) archived() bool { return s.public() || s.state == stateForced }

type seed struct {
	// scope is the least that the address can stand for.
	scope weburl.Scope
	// current says that it is included, and has no last day.
	current, excluded bool
}

func newSurvey() survey {
	return survey{
		sources: map[int64]*source{}, signatories: map[int64]bool{},
		allowed: map[string]bool{}, harvested: map[string]bool{},
		closed: map[string]weburl.Scope{}, inside: map[string][]weburl.Scope{},
	}
}

func (v survey) source(pk int64) *source {
	if v.sources[pk] == nil {
		v.sources[pk] = &source{pk: pk, state: stateDeleted}
	}
	return v.sources[pk]
}

func (v survey) inOrder() []*source {
	return slices.SortedFunc(maps.Values(v.sources), func(a, b *source) int {
		return cmp.Compare(a.pk, b.pk)
	})
}

func (m *move) takeSurvey(ctx context.Context) error {
	m.survey = newSurvey()
	for _, model := range []string{sourceModel, seedModel, contractModel} {
		err := m.each(ctx, model, func(o object) error {
			m.survey.add(o, m.desk.c.Clock.Today())
			return nil
		})
		if err != nil {
			return err
		}
	}
	m.survey.draw()
	return nil
}

func (v survey) add(o object, today time.Time) {
	switch o.model {
	case sourceModel:
		s := v.source(o.pk)
		if s.title = clip(o.line("name"), maxTitle); o.active() {
			s.state = cmp.Or(clip(o.line("state"), maxTitle), stateVoting)
		}
	case seedModel:
		if found, ok := seedOf(o); ok {
			s := v.source(o.ref("source"))
			s.seeds = append(s.seeds, found)
		}
	case contractModel:
		v.signatories[o.ref("publisher")] = true
		valid := statusOf(o, today) == contracts.InForce
		for _, pk := range o.refs("sources") {
			if s := v.source(pk); !s.contracted {
				s.contract, s.contracted = o.pk, valid
			}
		}
	}
}

// seedOf follows Seeder's allow list, whose test of days no seed with a last day passes.
func seedOf(o object) (s seed, ok bool) {
	state := o.line("state")
	included := state == "inc" || o.fields["state"] == nil
	s.current, s.excluded = included && o.raw("to_time") == "", state == "exc"
	s.scope, ok = fault.Invalid{}.Closest("", weburl.Tidy(o.raw("url")), "")
	return s, ok
}
