package resources

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// Mover takes in what another system kept, with its own times and authors. It
// looks at no site and writes to nobody. Its caller checks the permission.
type Mover struct {
	desk *Desk
	tx   pgx.Tx
	by   audit.Actor
}

// Mover works in the caller's transaction.
func (d *Desk) Mover(tx pgx.Tx, by audit.Actor) Mover { return Mover{d, tx, by} }

// Past is a resource with the rounds that it has had, the oldest first.
type Past struct {
	Resource
	NominatedBy int64
	Rounds      []Round
}

// Owners gives the resource that has a seed with each key, and keeps others from adding seeds.
func (m Mover) Owners(ctx context.Context, keys []string) (map[string]int64, error) {
	return lockKnown(ctx, m.tx, keys)
}

// Add stores resources whose seeds have no owner, and sets their IDs.
func (m Mover) Add(ctx context.Context, list []*Past) (err error) {
	defer fault.Wrap(&err, "move in resources")
	ids, err := add(ctx, m.tx, postgres.Map(list, func(p *Past) *newcomer {
		n := m.desk.newcomer(m.by, "resource.import", p.Resource)
		n.resource.NominatedAt, n.resource.NominatedBy = p.NominatedAt, postgres.Nullable(p.NominatedBy)
		return n
	})...)
	if err != nil {
		return err
	}
	for i, p := range list {
		p.ID = ids[i]
	}
	return m.addRounds(ctx, list)
}

func (m Mover) addRounds(ctx context.Context, list []*Past) error {
	type row = map[string]any
	ratings, decisions, rounds := []row{}, []row{}, []row{}
	var entries []audit.Entry
	for _, p := range list {
		for i, round := range p.Rounds {
			for _, v := range round.Ratings {
				ratings = append(ratings, row{
					"resource_id": p.ID, "round": i + 1, "user_id": v.By.ID, "score": v.Score.points(),
					"at": v.At,
				})
				entry := m.desk.entry(v.By, rateAction, p.Resource, audit.Diff(nil, v.fields()))
				entry.At = v.At
				entries = append(entries, entry)
			}
			if r := round.Ruling; r != nil {
				decisions = append(decisions, row{
					"resource_id": p.ID, "round": i + 1, "outcome": r.Outcome, "reason": r.Reason,
					"until": postgres.Nullable(calendar.Format(r.Until)), "actor": r.By.Name, "at": r.At,
				})
			}
		}
		if round := p.presentRound(); round > 1 {
			rounds = append(rounds, row{"id": p.ID, "round": round})
		}
	}
	var params db.MoveInRoundsParams
	var failures [3]error
	params.Ratings, failures[0] = json.Marshal(ratings)
	params.Decisions, failures[1] = json.Marshal(decisions)
	params.Rounds, failures[2] = json.Marshal(rounds)
	return postgres.InTurn(
		func() error { return errors.Join(failures[:]...) },
		func() error { return db.New(m.tx).MoveInRounds(ctx, params) },
		func() error { return audit.Write(ctx, m.tx, entries...) },
	)
}

// presentRound is a new one where the last ended otherwise than the resource stands.
func (p Past) presentRound() int {
	n := len(p.Rounds)
	if n == 0 || p.Rounds[n-1].Ruling != nil && p.Rounds[n-1].Ruling.Outcome != p.Selection {
		return n + 1
	}
	return n
}

// PastComment is a comment with its resource.
type PastComment struct {
	Comment
	On Resource
}

// Comment stores comments.
func (m Mover) Comment(ctx context.Context, list []PastComment) (err error) {
	defer fault.Wrap(&err, "move in comments")
	var p db.MoveInCommentsParams
	var entries []audit.Entry
	for _, c := range list {
		p.ResourceIds, p.UserIds = append(p.ResourceIds, c.On.ID), append(p.UserIds, c.By.ID)
		p.Texts, p.Times = append(p.Texts, c.Text), append(p.Times, c.At)
		said := []audit.Change{{Field: "comment", To: c.Text}}
		entry := m.desk.entry(c.By, "resource.comment", c.On, said)
		entry.At = c.At
		entries = append(entries, entry)
	}
	if err := db.New(m.tx).MoveInComments(ctx, p); err != nil {
		return err
	}
	return audit.Write(ctx, m.tx, entries...)
}

// Thumbnail gives a resource a picture of that time, unless it has one.
func (m Mover) Thumbnail(ctx context.Context, id int64, content io.Reader, at time.Time) error {
	r, err := postgres.One(lock(ctx, m.tx, id))
	if err != nil || r.Thumbnail.PictureID != 0 {
		return err
	}
	if err := m.desk.replaceThumbnail(ctx, m.tx, r, content, Picture{TakenAt: at}); err != nil {
		return err
	}
	return audit.Write(ctx, m.tx, m.desk.entry(m.by, "resource.thumbnail", r, nil))
}
