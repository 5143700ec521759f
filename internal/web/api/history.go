package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
)

// Entry is one step in an object's history.
type Entry struct {
	ID     int64  `json:"id"`
	Action string `json:"action" doc:"Such as resource.edit."`
	Stamp
	Kind    string   `json:"kind" doc:"Of the object that was changed, which may be a part of the one asked about."`
	Object  int64    `json:"object"`
	Changes []Change `json:"changes"`
}

type historyQuery struct {
	Kind audit.Kind `path:"kind" doc:"Such as resource, contract, record, harvest or run."`
	PagedIn
}

func (a *api) historyOperations() {
	ask(a, on("GET /history/{kind}/{id}", accounts.View, "List an object's history"), func(
		ctx context.Context, by accounts.User, in *historyQuery,
	) (Page[Entry], error) {
		o, err := a.History.Successor(ctx, audit.Object{Kind: in.Kind, ID: in.ID})
		if err != nil {
			return Page[Entry]{}, err
		}
		page, err := a.HistoryFor(ctx, by, o, in.after())
		if err == nil && len(page.Items) == 0 {
			err = fault.ErrNotFound
		}
		return pageOf(page, func(e audit.Entry) Entry {
			return Entry{
				e.ID, e.Action, stampOf(e.By, e.At), string(e.Subject.Kind), e.Subject.ID,
				changesOf(e.Changes),
			}
		}), err
	})
}
