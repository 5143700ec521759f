package resources

import (
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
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

const rateAction = "resource.rate"

// Rate casts or changes a curator's vote in the open round.
func (d *Desk) Rate(ctx context.Context, by accounts.User, id int64, in Vote) (err error) {
	defer fault.Wrap(&err, "rate resource %d", id)
	return d.changeAs(ctx, by, id, func(tx pgx.Tx, r Resource) error {
		if !r.Selection.Open() || r.Round != in.Round {
			return fault.ErrConflict
		}
		if err := fault.Check(in).Err(); err != nil {
			return err
		}
		rounds, err := loadRounds(ctx, tx, r)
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
		vote := audit.Diff(rounds[0].VoteOf(by.ID).fields(), in.fields())
		return d.saveSelection(ctx, tx, by.Actor(), rateAction, r, rated, vote...)
	})
}
