package resources

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// InboxState is what has been done with a nomination from the portal.
type InboxState string

// The states.
const (
	Waiting   InboxState = "waiting"
	Taken     InboxState = "taken"
	Dismissed InboxState = "dismissed"
)

// Nomination is a Proposal in the inbox.
type Nomination struct {
	ID                int64
	URL               weburl.URL
	Title, Reason     string
	Proposer          Proposer
	Name, Email, Lang string
	At                time.Time
	State             InboxState
	// ResourceID, ResourceTitle and Selection are those of the resource that took it.
	ResourceID    int64
	ResourceTitle string
	Selection     Selection
	// Answer is what the nominator may read of a dismissal.
	Answer string
	// LetterID names the letter that tells the outcome, or is 0.
	LetterID int64
}

// Outcome is Accepted or Rejected, or empty while neither is settled.
func (n Nomination) Outcome() Selection {
	switch {
	case n.State == Dismissed:
		return Rejected
	case n.Selection == Accepted || n.Selection == Rejected:
		return n.Selection
	}
	return ""
}

// Object names the nomination in the history.
func (n Nomination) Object() audit.Object { return audit.Object{Kind: audit.Nomination, ID: n.ID} }

// Nomination finds a nomination by ID.
func (d *Desk) Nomination(ctx context.Context, id int64) (_ Nomination, err error) {
	defer fault.Wrap(&err, "find nomination %d", id)
	return postgres.One(loadNominations(ctx, d.pool, []int64{id}))
}

// Inbox lists the nominations in a state. Of those that wait, publishers' come first.
func (d *Desk) Inbox(
	ctx context.Context, state InboxState, after int64,
) (page postgres.Page[Nomination], err error) {
	defer fault.Wrap(&err, "list nominations")
	rows, err := db.New(d.pool).ListNominations(ctx, db.ListNominationsParams{
		State: string(state), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, func(ctx context.Context, ids []int64) ([]Nomination, error) {
		return loadNominations(ctx, d.pool, ids)
	})
}

// NominationsOf lists the nominations that a resource took.
func (d *Desk) NominationsOf(ctx context.Context, id int64) (_ []Nomination, err error) {
	defer fault.Wrap(&err, "list nominations of resource %d", id)
	return nominationsOf(ctx, d.pool, id)
}

func nominationsOf(ctx context.Context, tx db.DBTX, resourceID int64) ([]Nomination, error) {
	ids, err := db.New(tx).NominationsOf(ctx, resourceID)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return loadNominations(ctx, tx, ids)
}

func loadNominations(ctx context.Context, tx db.DBTX, ids []int64) ([]Nomination, error) {
	rows, err := db.New(tx).NominationsByID(ctx, ids)
	return postgres.Map(rows, func(row db.NominationsByIDRow) Nomination {
		n := row.Nomination
		return Nomination{
			ID: n.ID, URL: n.URL, Title: n.Title, Reason: n.Reason, Proposer: Proposer(n.Proposer),
			Name: n.Name, Email: n.Email, Lang: n.Lang, At: n.At, State: InboxState(n.State),
			ResourceID: postgres.Value(n.ResourceID), ResourceTitle: row.ResourceTitle,
			Selection: Selection(row.Selection), Answer: n.Answer, LetterID: postgres.Value(n.LetterID),
		}
	}), err
}
