package seeder

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// compare asks the one access function about every seed, now that all is stored.
func (m *move) compare(ctx context.Context) error {
	// The planner still takes these tables for as small as they were.
	const analyze = "ANALYZE contracts, contract_scopes, publishers, holdings, takedowns"
	if _, err := m.tx.Exec(ctx, analyze); err != nil {
		return err
	}
	for part := range slices.Chunk(m.survey.inOrder(), batchSize) {
		if err := m.comparePart(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

func (m *move) comparePart(ctx context.Context, sources []*source) error {
	var urls []weburl.URL
	for _, s := range sources {
		urls = append(urls, postgres.Map(s.seeds, func(s seed) weburl.URL { return s.scope.URL })...)
	}
	rules, err := m.desk.c.Access.In(m.tx).RulesOfAll(ctx, urls)
	if err != nil {
		return err
	}
	found, agreed := []Disagreement{}, []int64{}
	for _, s := range sources {
		decisions := postgres.Map(rules[:len(s.seeds)], func(r access.Rules) access.Decision {
			return r.Decide(m.desk.c.Clock.Now())
		})
		rules = rules[len(s.seeds):]
		if kind, contractID := m.survey.disagreement(s, decisions); kind != "" {
			found = append(found, m.disagreement(s, kind, contractID))
		} else {
			agreed = append(agreed, s.pk)
		}
	}
	return cmp.Or(m.listDisagreements(ctx, found), m.q.DropDisagreements(ctx, agreed))
}

func (m *move) listDisagreements(ctx context.Context, found []Disagreement) error {
	if len(found) == 0 {
		return nil
	}
	m.report.Disagreements = append(m.report.Disagreements, found...)
	encoded, err := json.Marshal(found)
	if err != nil {
		return err
	}
	return m.q.PutDisagreements(ctx, encoded)
}

// disagreement gives the gravest kind that fits, with the contract that decides, if one does.
func (v survey) disagreement(s *source, decisions []access.Decision) (_ Kind, contractID int64) {
	fitting := map[Kind]int64{}
	for i, d := range decisions {
		_, closed := v.closedBy(s.seeds[i])
		switch {
		case closed && d.Level == access.Public:
			fitting[OpenHere] = d.Contract.ID
		case closed && d.Reason == access.Excluded && !s.public() && s.state != stateDeleted:
			fitting[InsidePublic] = d.Contract.ID
		case s.seeds[i].current && s.public() && d.Level == access.ReadingRoom:
			fitting[ClosedHere] = d.Contract.ID
		}
	}
	if s.public() != s.contracted {
		fitting[map[bool]Kind{true: NoContract, false: NotPublic}[s.public()]] = 0
	}
	for _, kind := range Kinds() {
		if id, fits := fitting[kind]; fits {
			return kind, id
		}
	}
	return "", 0
}

func (m *move) disagreement(s *source, kind Kind, contractID int64) Disagreement {
	d := Disagreement{
		Source: s.pk, Kind: kind, Title: s.title, State: s.state, Contracted: s.contracted,
		ResourceID: m.ledger.id(sourceModel, s.pk),
		ContractID: cmp.Or(contractID, m.ledger.id(contractModel, s.contract)),
	}
	if named := s.named(); len(named) > 0 {
		d.URL = named[0].scope.URL.String()
	}
	d.Title = cmp.Or(d.Title, d.URL, m.say("source", object{pk: s.pk}.key()))
	return d
}
