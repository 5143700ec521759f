package seeder

import (
	"cmp"
	"slices"

	"github.com/waadmin/waadmin/internal/resources"
)

// scores maps Seeder's votes. A word says no more than yes or no, so none becomes ±2.
func scores() map[string]resources.Score {
	return map[string]resources.Score{
		"approve": "1", "wait": "0", "decline": "-1", "technical": resources.Impossible,
	}
}

// selections maps the states of a source. What a publisher said is no matter of selection.
func selections() map[string]resources.Selection {
	return map[string]resources.Selection{
		stateVoting: resources.Nominated, "technical": resources.InRating,
		"reevaluation": resources.Postponed,
		"duplicity":    resources.Rejected, "vote_declined": resources.Rejected,

		"vote_accepted": resources.Accepted, "communication": resources.Accepted,
		"waiting": resources.Accepted, "ignored": resources.Accepted, "declined": resources.Accepted,
		"terminated": resources.Accepted, stateForced: resources.Accepted,
		statePublic: resources.Accepted,
	}
}

// readRounds sorts the rounds, the oldest first.
func (m *move) readRounds(a *arrival, rounds []object, votes map[int64][]object) {
	slices.SortStableFunc(rounds, func(a, b object) int {
		return a.time("created").Compare(b.time("created"))
	})
	for _, o := range rounds {
		m.came(o, 0)
		round := resources.Round{Ratings: m.ratings(votes[o.pk]), Ruling: m.ruling(o)}
		a.Rounds = append(a.Rounds, round)
	}
}

// ratings keeps each curator's last vote.
func (m *move) ratings(votes []object) (list []resources.Rating) {
	for _, o := range slices.Backward(votes) {
		author, score := m.user(o, "author"), scores()[o.line("vote")]
		switch {
		case score == "":
			m.leave(o, unknownWord, "vote", o.raw("vote"))
		case author.ID == 0:
			m.leave(o, noAuthor)
		case resources.Round{Ratings: list}.VoteOf(author.ID).Score != "":
			m.leave(o, votedAgain)
		default:
			m.came(o, 0)
			list = append(list, resources.Rating{
				Vote: resources.Vote{Score: score}, By: author.Actor(),
				At: m.when(o, "last_changed", "created"),
			})
		}
	}
	slices.Reverse(list)
	return list
}

func (m *move) ruling(round object) *resources.Ruling {
	r := &resources.Ruling{
		By: m.user(round, "resolved_by").Actor(), At: m.when(round, "date_resolved", "last_changed"),
	}
	switch round.line("state") {
	case "approve":
		r.Outcome = resources.Accepted
	case "wait":
		r.Outcome, r.Until = resources.Postponed, round.day("postponed_until")
	case "decline":
		r.Outcome, r.Reason = resources.Rejected, m.stateNote("vote_declined")
	case "technical":
		r.Outcome, r.Reason = resources.Rejected, m.say("impossible")
	default:
		return nil
	}
	return r
}

func (m *move) readSelection(a *arrival, rounds []object) {
	state := m.survey.source(a.pk).state
	if a.Selection = selections()[state]; a.Selection == "" {
		m.warn(a.object, unknownWord, "state", state)
	}
	a.Selection = cmp.Or(a.Selection, resources.Nominated)
	if a.Selection == resources.Postponed && len(rounds) > 0 {
		a.PostponedUntil = rounds[len(rounds)-1].day("postponed_until")
	}
	voted := func(r resources.Round) bool { return len(r.Ratings) > 0 || r.Ruling != nil }
	switch {
	case a.Selection == resources.Rejected:
		a.Reason = m.stateNote(state)
	case m.Accept && state == stateVoting:
		a.Selection = resources.Accepted
	// Seeder reopens a postponed round, and leaves its source's state.
	case a.Selection == resources.Postponed && a.PostponedUntil == nil,
		a.Selection == resources.Nominated && slices.ContainsFunc(a.Rounds, voted):
		a.Selection = resources.InRating
	}
}

// StateKey names the text of a source's state, or is empty for a state that Seeder does not have.
func StateKey(state string) string {
	if selections()[state] == "" && state != stateDeleted {
		return ""
	}
	return "seeder_state." + state
}

func (m *move) stateNote(state string) string {
	if key := StateKey(state); key != "" {
		state = m.desk.c.Say(m.Lang, key)
	}
	return m.labelled("state", state)
}
