package api

import (
	"context"
	"math"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/web"
)

// RecordFilter selects records.
type RecordFilter struct {
	Search
	State      dublincore.State `query:"state" enum:"draft,published,withdrawn"`
	Kind       audit.Kind       `query:"kind" enum:"resource,collection"`
	Incomplete bool             `query:"incomplete"`
	Subject    int64            `query:"subject"`
	Collection int64            `query:"collection"`
}

func (in RecordFilter) read() dublincore.Filter {
	return dublincore.Filter{
		Query: in.Query, State: in.State, Kind: in.Kind, Incomplete: in.Incomplete,
		Subject: in.Subject, Collection: in.Collection,
	}
}

type recordQuery struct {
	RecordFilter
	Paged
}

type recordExport struct {
	RecordFilter
	Format metadata.Syntax `query:"format" default:"dc" enum:"dc,marcxml,mods,marc"`
}

// RecordChange is one change of many records.
type RecordChange struct {
	IDs    []int64           `json:"ids" required:"true"`
	Action dublincore.Action `json:"action" required:"true" enum:"publish,withdraw,add-value,set-value,remove-value,add-subject,remove-subject"`
	Statement
	Subjects []string `json:"subjects"`
}

// Subject is a heading of a vocabulary.
type Subject struct {
	ID      int64  `json:"id"`
	Key     string `json:"key"`
	LabelCS string `json:"label_cs"`
	LabelEN string `json:"label_en"`
	UDC     string `json:"udc,omitempty"`
}

type subjectQuery struct {
	Search
	Paged
	Scheme string `query:"scheme"`
}

func (a *api) catalogueOperations() {
	list(a.record(audit.Resource), on("GET /records", accounts.View, "List records"), func(
		ctx context.Context, _ accounts.User, in *recordQuery,
	) (postgres.Page[dublincore.Record], error) {
		return a.Records.List(ctx, in.read(), in.after())
	})
	a.resource().queue(on("GET /records/wanted", accounts.View,
		"List the accepted resources that have no record"), a.Records.Waiting)
	send(a, on("GET /records/export", accounts.View, "Export records for a library system"),
		"*/*", a.exportRecords)
	order(a, on("POST /records/bulk", accounts.Catalogue, "Change many records"), func(
		ctx context.Context, by accounts.User, in *posted[RecordChange],
	) error {
		return a.Records.ChangeAll(ctx, by, in.Body.IDs, dublincore.Bulk{
			Action: in.Body.Action, Statement: metadata.Statement(in.Body.Statement),
			Subjects: in.Body.Subjects,
		})
	})
	order(a, on("POST /records/start", accounts.Catalogue, "Draft every missing record"), func(
		ctx context.Context, by accounts.User, _ *none,
	) error {
		return a.Records.StartAll(ctx, by)
	})
	ask(a, on("GET /subjects", accounts.View, "List subjects"), func(
		ctx context.Context, _ accounts.User, in *subjectQuery,
	) (Page[Subject], error) {
		page, err := a.Records.Subjects(ctx, in.Scheme, in.Query, in.after())
		return pageOf(page, func(s dublincore.Subject) Subject {
			return Subject{s.ID, s.Key(), s.LabelCS, s.LabelEN, s.UDC}
		}), err
	})
}

func (a *api) exportRecords(c web.Context, in *recordExport) error {
	ids, err := a.Records.Matching(c.Ctx(), in.read(), math.MaxInt32)
	if err != nil {
		return err
	}
	return a.SendRecords(c, ids)
}
