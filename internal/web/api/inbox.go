package api

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Nomination is a site that someone proposed on the portal.
type Nomination struct {
	ID       int64     `json:"id"`
	URL      string    `json:"url"`
	Title    string    `json:"title"`
	Reason   string    `json:"reason"`
	Proposer string    `json:"proposer"`
	Name     string    `json:"name"`
	Email    string    `json:"email"`
	At       time.Time `json:"at"`
	State    string    `json:"state" enum:"waiting,taken,dismissed"`
	Resource int64     `json:"resource,omitempty"`
	Answer   string    `json:"answer"`
}

func nominationOf(n resources.Nomination) Nomination {
	return Nomination{
		n.ID, n.URL.String(), n.Title, n.Reason, string(n.Proposer), n.Name, n.Email, n.At,
		string(n.State), n.ResourceID, n.Answer,
	}
}

// Taking takes a nomination up.
type Taking struct {
	Resource int64 `json:"resource" doc:"A known resource to join it to (default: a new one)."`
}

// Dismissal turns a nomination down.
type Dismissal struct {
	Answer string `json:"answer"`
	Tell   bool   `json:"tell" doc:"Write to the nominator."`
}

type inboxQuery struct {
	Paged
	State resources.InboxState `query:"state" default:"waiting" enum:"waiting,taken,dismissed"`
}

func (a *api) inboxOperations() {
	k := kind[resources.Nomination, Nomination]{
		api: a, path: "/nominations", name: "a nomination",
		find: a.Resources.Nomination, show: plainly(nominationOf),
	}
	list(k, on("GET /nominations", accounts.Select, "List nominations from the portal"), func(
		ctx context.Context, _ accounts.User, in *inboxQuery,
	) (postgres.Page[resources.Nomination], error) {
		return a.Resources.Inbox(ctx, in.State, in.after())
	})
	k.readable(accounts.Select)
	act(k, k.at("POST take", accounts.Select, "Take it up"), func(
		ctx context.Context, by accounts.User, n resources.Nomination, in Taking,
	) error {
		return a.Resources.Take(ctx, by, n.ID, in.Resource)
	})
	act(k, k.at("POST dismiss", accounts.Select, "Dismiss it"), func(
		ctx context.Context, by accounts.User, n resources.Nomination, in Dismissal,
	) error {
		return a.Resources.Dismiss(ctx, by, n.ID, resources.Dismissal(in))
	})
	k.deletable(accounts.Select, func(
		ctx context.Context, by accounts.User, n resources.Nomination,
	) error {
		return a.Resources.Discard(ctx, by, n.ID)
	})
}
