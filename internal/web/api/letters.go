package api

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Letter is a mail in the outbox.
type Letter struct {
	ID          int64      `json:"id"`
	To          string     `json:"to"`
	Subject     string     `json:"subject"`
	Body        string     `json:"body"`
	Attachments []string   `json:"attachments"`
	State       string     `json:"state" enum:"waiting,retrying,sent,refused,failed,cancelled"`
	Attempts    int32      `json:"attempts"`
	Trouble     string     `json:"trouble,omitempty"`
	QueuedAt    time.Time  `json:"queued_at"`
	SentAt      *time.Time `json:"sent_at"`
}

func showLetter(ctx context.Context, l mail.Letter) (Letter, error) {
	body := contracts.WithoutLinks(l.Body, exchangeOf(ctx).User())
	return Letter{
		l.ID, l.To.Email, l.Subject, body, some(l.AttachmentNames), string(l.State), l.Attempts,
		l.Trouble, l.QueuedAt, l.SentAt,
	}, nil
}

type letterQuery struct {
	Paged
	State mail.State `query:"state" enum:"waiting,retrying,sent,refused,failed,cancelled"`
}

func (a *api) letterOperations() {
	k := kind[mail.Letter, Letter]{
		api: a, path: "/letters", name: "a letter", find: a.Outbox.Letter, show: showLetter,
	}
	list(k, on("GET /letters", accounts.Correspond, "List the outbox"), func(
		ctx context.Context, _ accounts.User, in *letterQuery,
	) (postgres.Page[mail.Letter], error) {
		return a.Outbox.List(ctx, in.State, in.after())
	})
	k.readable(accounts.Correspond)
	k.step(k.at("POST retry", accounts.Correspond, "Try to send it again"), a.Outbox.SendAgain)
	k.step(k.at("POST cancel", accounts.Correspond, "Withdraw it"), a.Outbox.Withdraw)
}
