package seeder

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// arrival is a source on its way to being a resource.
type arrival struct {
	object
	resources.Past
	seeds []object
}

// rank puts first the source that should get an address which several have.
func (s *source) rank() int {
	switch {
	case s.public():
		return 0
	case s.archived():
		return 1
	case s.state == "duplicity":
		return 4
	case selections()[s.state] == resources.Rejected:
		return 3
	}
	return 2
}

func (m *move) moveSources(ctx context.Context) error {
	all := m.survey.inOrder()
	slices.SortStableFunc(all, func(a, b *source) int { return cmp.Compare(a.rank(), b.rank()) })
	pks, done := postgres.Map(all, func(s *source) int64 { return s.pk }), 0
	for part := range slices.Chunk(pks, batchSize) {
		batch, err := m.objects(ctx, sourceModel, part...)
		if err == nil {
			err = m.moveSourceBatch(ctx, batch)
		}
		if err != nil {
			return err
		}
		done += len(part)
		m.Progress(fmt.Sprint(done, " of ", len(all), " sources"))
	}
	return cmp.Or(m.leaveOrphans(ctx), m.countUnharvested(ctx))
}

func (m *move) moveSourceBatch(ctx context.Context, batch []object) error {
	seeds, err := m.owned(ctx, seedModel, "source", batch)
	if err != nil {
		return err
	}
	var list []*arrival
	for _, o := range batch {
		switch {
		case m.again(o):
		case !o.active():
			m.leave(o, deleted)
		default:
			list = append(list, &arrival{object: o, seeds: seeds[o.pk]})
		}
	}
	list, err = m.place(ctx, list)
	if err != nil {
		return err
	}
	return postgres.InTurn(
		func() error { return m.addResources(ctx, list) },
		func() error { return m.describe(ctx, list) },
		func() error { return m.schedule(ctx, list) },
	)
}

func (m *move) addResources(ctx context.Context, list []*arrival) error {
	sources := postgres.Map(list, func(a *arrival) object { return a.object })
	rounds, err := m.owned(ctx, roundModel, "source", sources)
	if err != nil {
		return err
	}
	everyRound := slices.Concat(slices.Collect(maps.Values(rounds))...)
	votes, err := m.owned(ctx, voteModel, "voting_round", everyRound)
	if err != nil {
		return err
	}
	for _, a := range list {
		m.readRounds(a, rounds[a.pk], votes)
		m.readSelection(a, rounds[a.pk])
		m.readDetails(a)
	}
	pasts := postgres.Map(list, func(a *arrival) *resources.Past { return &a.Past })
	if err := m.resources.Add(ctx, pasts); err != nil {
		return err
	}
	for _, a := range list {
		m.came(a.object, a.ID)
		m.notePage(a.object, oldPage{Kind: SourcePage, ID: a.ID})
	}
	return m.joinTwins(ctx)
}

// leaveOrphans accounts for the seeds, rounds and votes that no new resource took.
func (m *move) leaveOrphans(ctx context.Context) error {
	sourceOfRound := map[int64]int64{}
	for _, model := range []string{seedModel, roundModel, voteModel} {
		err := m.each(ctx, model, func(o object) error {
			pk := cmp.Or(o.ref("source"), sourceOfRound[o.ref("voting_round")])
			if model == roundModel {
				sourceOfRound[o.pk] = pk
			}
			switch {
			case m.settled[o.row-1] || m.again(o):
			case m.ledger.id(sourceModel, pk) != 0:
				m.leave(o, sourceKnown, o.line("url"))
			default:
				m.leave(o, dangling, "source", unless("0", fmt.Sprint(pk)))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
