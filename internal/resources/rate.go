package resources

import (
	"context"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Score is "-2" to "2", or Impossible.
type Score string

// Impossible says that the site cannot be captured. It stays out of the mean.
const Impossible Score = "impossible"

// Scores lists what a curator may give.
func Scores() []Score { return []Score{"-2", "-1", "0", "1", "2", Impossible} }

func (s Score) points() *int32 {
	n, err := strconv.ParseInt(string(s), 10, 32)
	if err != nil {
		return nil
	}
	return new(int32(n))
}

// Vote is what a curator fills in.
type Vote struct {
	Score   Score  `form:"score" validate:"oneof=-2 -1 0 1 2 impossible"`
	Comment string `form:"comment" validate:"text,max=5000"`
	Round   int32  `form:"round"`
}

func (v Vote) fields() audit.Fields {
	return audit.Fields{{"score", string(v.Score)}, {"comment", v.Comment}}
}

// Rating is a vote that was cast.
type Rating struct {
	Vote
	By audit.Actor
	At time.Time
}

// Ratings are the votes on a resource, the latest round first.
type Ratings []Rating

// Of finds a curator's vote in a round, or gives a blank one.
func (ratings Ratings) Of(userID int64, round int32) Vote {
	for _, r := range ratings {
		if r.By.ID == userID && r.Round == round {
			return r.Vote
		}
	}
	return Vote{Round: round}
}

// Mean is the mean of a round's scores, and the number of scores in it.
func (ratings Ratings) Mean(round int32) (mean float64, count int) {
	var sum int32
	for _, r := range ratings {
		if points := r.Score.points(); points != nil && r.Round == round {
			sum += *points
			count++
		}
	}
	return float64(sum) / float64(max(count, 1)), count
}

// Ratings lists the votes on a resource.
func (d *Desk) Ratings(ctx context.Context, id int64) (_ Ratings, err error) {
	defer fault.Wrap(&err, "list ratings of resource %d", id)
	return loadRatings(ctx, d.pool, id)
}

func loadRatings(ctx context.Context, tx db.DBTX, id int64) (Ratings, error) {
	rows, err := db.New(tx).Ratings(ctx, id)
	return postgres.Map(rows, func(row db.RatingsRow) Rating {
		vote := Vote{Score: Impossible, Comment: row.Comment, Round: row.Round}
		if row.Score != nil {
			vote.Score = Score(strconv.Itoa(int(*row.Score)))
		}
		return Rating{Vote: vote, By: audit.Actor{ID: row.UserID, Name: row.Curator}, At: row.At}
	}), err
}

// Rate casts or changes a curator's vote in the open round.
func (d *Desk) Rate(ctx context.Context, by accounts.User, id int64, in Vote) (err error) {
	defer fault.Wrap(&err, "rate resource %d", id)
	if err := by.May(accounts.Select); err != nil {
		return err
	}
	if err := fault.Check(in).Err(); err != nil {
		return err
	}
	return d.change(ctx, id, func(tx pgx.Tx, r Resource) error {
		if !r.Selection.Open() || r.Round != in.Round {
			return fault.ErrConflict
		}
		earlier, err := loadRatings(ctx, tx, id)
		if err != nil {
			return err
		}
		err = db.New(tx).PutRating(ctx, db.PutRatingParams{
			ResourceID: id, Round: r.Round, UserID: by.ID,
			Score: in.Score.points(), Comment: in.Comment, At: d.clock.Now(),
		})
		if err != nil {
			return err
		}
		rated := r
		rated.Selection = InRating
		vote := audit.Diff(earlier.Of(by.ID, r.Round).fields(), in.fields())
		return d.saveSelection(ctx, tx, by.Actor(), "resource.rate", r, rated, vote...)
	})
}
