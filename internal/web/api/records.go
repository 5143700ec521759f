package api

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Record is the Dublin Core description of a resource or a collection.
type Record struct {
	ID         int64            `json:"id" readOnly:"true" doc:"0 for one that is only suggested so far."`
	Resource   int64            `json:"resource,omitempty" readOnly:"true"`
	Collection int64            `json:"collection,omitempty" readOnly:"true"`
	State      dublincore.State `json:"state" enum:"draft,published,withdrawn"`
	Content
	Missing   []string  `json:"missing" readOnly:"true" doc:"The elements that a complete record would have."`
	ChangedAt time.Time `json:"changed_at,omitzero" readOnly:"true"`
}

// Content is what a record says.
type Content struct {
	Statements []Statement `json:"statements"`
	Subjects   []string    `json:"subjects" doc:"The keys of subjects."`
}

// Statement is one value of a record.
type Statement struct {
	Element metadata.Element `json:"element" doc:"Such as title, language or abstract."`
	Text    string           `json:"text"`
	Lang    string           `json:"lang,omitempty"`
}

func contentOf(c dublincore.Content) Content {
	return Content{
		postgres.Map(c.Statements, func(s metadata.Statement) Statement { return Statement(s) }),
		postgres.Map(c.Subjects, dublincore.Subject.Key),
	}
}

func recordOf(r dublincore.Record) Record {
	out := Record{
		ID: r.ID, Resource: r.Of.ID, State: cmp.Or(r.State, dublincore.Draft),
		Content: contentOf(r.Content), Missing: strs(r.Missing()), ChangedAt: r.ChangedAt,
	}
	if r.OfCollection() {
		out.Resource, out.Collection = 0, r.Of.ID
	}
	return out
}

// Version is a record as it once was.
type Version struct {
	Number int64  `json:"number"`
	State  string `json:"state"`
	Content
	Stamp
}

// Restoring names a version.
type Restoring struct {
	Number int64 `json:"number" required:"true"`
}

// record is reached through what it describes, and is prefilled until it is first saved.
func (a *api) record(of audit.Kind) kind[dublincore.Record, Record] {
	return kind[dublincore.Record, Record]{
		api: a, path: fmt.Sprintf("/%ss", of), below: "record", name: fmt.Sprintf("a %s's record", of),
		find: func(ctx context.Context, id int64) (dublincore.Record, error) {
			r, err := a.Records.RecordOf(ctx, audit.Object{Kind: of, ID: id})
			if err == nil && r.ID == 0 {
				return a.Records.Start(ctx, r.Of)
			}
			return r, err
		},
		show:    plainly(recordOf),
		version: func(r dublincore.Record) int64 { return r.Version },
	}
}

func (a *api) recordOperations() {
	for _, of := range []audit.Kind{audit.Resource, audit.Collection} {
		k := a.record(of)
		k.readable(accounts.View)
		k.editable(accounts.Catalogue, a.saveRecord)
		about(k, k.at("GET suggestions", accounts.Catalogue, "List values to add to it"), a.suggestions)
		ask(a, k.at("GET versions", accounts.View, "List its versions, newest first"), func(
			ctx context.Context, _ accounts.User, in *PagedIn,
		) (Page[Version], error) {
			r, err := k.find(ctx, in.ID)
			if err != nil {
				return Page[Version]{}, err
			}
			return a.versions(ctx, r, in.after())
		})
		act(k, k.at("POST restore", accounts.Catalogue, "Restore a version"), func(
			ctx context.Context, by accounts.User, r dublincore.Record, in Restoring,
		) error {
			return a.Records.Restore(ctx, by, r.ID, in.Number, dublincore.Restoring{Version: r.Version})
		})
	}
}

func (a *api) saveRecord(
	ctx context.Context, by accounts.User, old dublincore.Record, in Record,
) error {
	statements := postgres.Map(in.Statements, func(s Statement) metadata.Statement {
		return metadata.Statement(s)
	})
	return a.Records.Save(ctx, by, old.Of, dublincore.Edit{
		Statements: statements, Subjects: in.Subjects, State: in.State, Version: old.Version,
	})
}

func (a *api) suggestions(
	ctx context.Context, _ int64, r dublincore.Record,
) (Page[Statement], error) {
	all, err := a.Records.Suggestions(ctx, r, r.Edit())
	return wholeOf(all, func(s dublincore.Suggestion) Statement {
		return Statement{s.Element, s.Text, s.Lang}
	}), err
}

func (a *api) versions(
	ctx context.Context, r dublincore.Record, after int64,
) (Page[Version], error) {
	all, err := a.Records.Versions(ctx, r.ID, after)
	page := postgres.Page[dublincore.Version]{Items: all}
	if len(all) > postgres.PageSize {
		page.Items, page.Next = all[:postgres.PageSize], all[postgres.PageSize-1].Number
	}
	return pageOf(page, func(v dublincore.Version) Version {
		return Version{v.Number, string(v.State), contentOf(v.Content), stampOf(v.By, v.At)}
	}), err
}
