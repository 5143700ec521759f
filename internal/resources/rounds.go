package resources

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Rating is a vote that was cast.
type Rating struct {
	Vote
	By audit.Actor
	At time.Time
}

// Ruling is the decision that ended a round.
type Ruling struct {
	Outcome Selection
	Reason  string
	Until   *time.Time
	// By has no name for a decision that came with an import.
	By audit.Actor
	At time.Time
}

// Round is one round of rating.
type Round struct {
	Number  int32
	Ratings []Rating
	// Hidden counts the votes that the viewer may not see yet.
	Hidden int
	// Ruling is nil until someone decides.
	Ruling *Ruling
}

// VoteOf finds a curator's vote, or gives a blank one.
func (r Round) VoteOf(userID int64) Vote {
	for _, rating := range r.Ratings {
		if rating.By.ID == userID {
			return rating.Vote
		}
	}
	return Vote{Round: r.Number}
}

// Mean is the mean of the scores, and the number of scores in it.
func (r Round) Mean() (mean float64, count int) {
	var sum int32
	for _, rating := range r.Ratings {
		if points := rating.Score.points(); points != nil {
			sum += *points
			count++
		}
	}
	return float64(sum) / float64(max(count, 1)), count
}

// Advice is what a round's votes suggest. A person decides.
type Advice string

// The kinds of advice.
const (
	NoQuorum      Advice = "no-quorum"
	SuggestsNo    Advice = "no"
	ForDiscussion Advice = "discuss"
	SuggestsYes   Advice = "yes"
	CannotCapture Advice = "impossible"
)

// Advise weighs a round. "Technically impossible" counts toward the quorum.
func (s Settings) Advise(r Round) Advice {
	switch mean, count := r.Mean(); {
	case len(r.Ratings) < s.Quorum:
		return NoQuorum
	case count == 0:
		return CannotCapture
	case mean < s.NoBelow:
		return SuggestsNo
	case mean >= s.YesFrom:
		return SuggestsYes
	}
	return ForDiscussion
}

// Rounds gives a resource's rounds, the current one first. Until a round is
// decided, its votes are hidden from a viewer who has not voted.
func (d *Desk) Rounds(
	ctx context.Context, viewer accounts.User, r Resource,
) (_ []Round, err error) {
	defer fault.Wrap(&err, "list ratings of resource %d", r.ID)
	rounds, err := loadRounds(ctx, d.pool, r)
	if err != nil || !r.Selection.Open() || rounds[0].VoteOf(viewer.ID).Score != "" {
		return rounds, err
	}
	for i, round := range rounds {
		if round.Ruling == nil {
			rounds[i].Ratings, rounds[i].Hidden = nil, len(round.Ratings)
		}
	}
	return rounds, nil
}

// Veil blanks the votes in a resource's history while Rounds hides any.
func (d *Desk) Veil(
	ctx context.Context, viewer accounts.User, id int64, history []audit.Entry,
) error {
	r, err := d.Resource(ctx, id)
	if err != nil {
		return err
	}
	rounds, err := d.Rounds(ctx, viewer, r)
	hides := err != nil || slices.ContainsFunc(rounds, func(r Round) bool { return r.Hidden > 0 })
	for i, e := range history {
		if hides && e.Action == rateAction {
			history[i].Changes = nil
		}
	}
	return err
}

func loadRounds(ctx context.Context, tx db.DBTX, r Resource) ([]Round, error) {
	votes, err := db.New(tx).Ratings(ctx, r.ID)
	if err != nil {
		return nil, err
	}
	decisions, err := db.New(tx).Decisions(ctx, r.ID)
	rounds := make([]Round, r.Round)
	for i := range rounds {
		round := &rounds[i]
		round.Number = r.Round - int32(i)
		for _, row := range votes {
			if row.Round == round.Number {
				round.Ratings = append(round.Ratings, ratingOf(row))
			}
		}
		for _, row := range decisions {
			if row.Round == round.Number {
				by := audit.Actor{Name: row.Actor}
				round.Ruling = &Ruling{Selection(row.Outcome), row.Reason, row.PostponedUntil, by, row.At}
			}
		}
	}
	if rounds[0].Ruling == nil && !r.Selection.Open() {
		rounds[0].Ruling = &Ruling{
			Outcome: r.Selection, Reason: r.Reason, Until: r.PostponedUntil, At: r.NominatedAt,
		}
	}
	return rounds, err
}

func ratingOf(row db.RatingsRow) Rating {
	vote := Vote{Score: Impossible, Comment: row.Comment, Round: row.Round}
	if row.Score != nil {
		vote.Score = Score(strconv.Itoa(int(*row.Score)))
	}
	return Rating{Vote: vote, By: audit.Actor{ID: row.UserID, Name: row.Curator}, At: row.At}
}
