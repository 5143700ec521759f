package api

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Vote is a curator's rating.
type Vote struct {
	Score   resources.Score `json:"score" required:"true" enum:"-2,-1,0,1,2,impossible"`
	Comment string          `json:"comment"`
	Round   int32           `json:"round" doc:"The round that is meant (default: the present one)."`
	Stamp
}

// Decision ends a round.
type Decision struct {
	Outcome resources.Selection `json:"outcome" required:"true" enum:"accepted,rejected,postponed"`
	Reason  string              `json:"reason"`
	Until   string              `json:"until" doc:"The day on which a postponed resource comes back."`
	Round   int32               `json:"round" doc:"The round that is meant (default: the present one)."`
	Stamp
}

// Round is one round of rating.
type Round struct {
	Number   int32     `json:"number"`
	Votes    []Vote    `json:"votes"`
	Hidden   int       `json:"hidden" doc:"Votes that the caller sees only after voting."`
	Advice   string    `json:"advice,omitempty" enum:"no-quorum,no,discuss,yes,impossible"`
	Decision *Decision `json:"decision,omitempty"`
}

// Comment is a remark on a resource.
type Comment struct {
	ID   int64  `json:"id" readOnly:"true"`
	Text string `json:"text" required:"true"`
	Stamp
}

func (a *api) ratingOperations() {
	k := a.resource()
	about(k, k.at("GET rounds", accounts.View, "List its rounds, newest first"), a.listRounds)
	act(k, k.at("POST votes", accounts.Select, "Rate it"), func(
		ctx context.Context, by accounts.User, r resources.Resource, in Vote,
	) error {
		return a.Resources.Rate(ctx, by, r.ID, resources.Vote{
			Score: in.Score, Comment: in.Comment, Round: cmp.Or(in.Round, r.Round),
		})
	})
	act(k, k.at("POST decision", accounts.Select, "Accept, reject or postpone it"), func(
		ctx context.Context, by accounts.User, r resources.Resource, in Decision,
	) error {
		return a.Resources.Decide(ctx, by, r.ID, resources.Decision{
			Outcome: in.Outcome, Reason: in.Reason, Until: in.Until, Round: cmp.Or(in.Round, r.Round),
		})
	})
	k.step(k.at("POST reopen", accounts.Select, "Open a new round"), a.Resources.Reopen)
	growing(k, k.at("GET comments", accounts.View, "List its comments"),
		k.at("POST comments", accounts.Comment, "Comment on it"), a.Resources.Comments,
		func(c resources.Comment) Comment { return Comment{c.ID, c.Text, stampOf(c.By, c.At)} },
		func(ctx context.Context, by accounts.User, r resources.Resource, in Comment) error {
			return a.Resources.Comment(ctx, by, r.ID, resources.Remark{Text: in.Text})
		})
	a.dropping(k.at("DELETE comments/{part}", accounts.Comment, "Remove a comment of one's own"),
		a.Resources.RemoveComment)
}

func (a *api) listRounds(ctx context.Context, _ int64, r resources.Resource) (Page[Round], error) {
	rounds, err := a.Resources.Rounds(ctx, exchangeOf(ctx).User(), r)
	settings, failure := a.Resources.Settings(ctx)
	return wholeOf(rounds, func(round resources.Round) Round {
		out := Round{Number: round.Number, Hidden: round.Hidden}
		out.Votes = postgres.Map(round.Ratings, func(v resources.Rating) Vote {
			return Vote{v.Score, v.Comment, round.Number, stampOf(v.By, v.At)}
		})
		if round.Hidden == 0 {
			out.Advice = string(settings.Advise(round))
		}
		if d := round.Ruling; d != nil {
			out.Decision = &Decision{
				d.Outcome, d.Reason, calendar.Format(d.Until), round.Number, stampOf(d.By, d.At),
			}
		}
		return out
	}), cmp.Or(err, failure)
}
