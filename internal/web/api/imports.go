package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/views/texts"
)

// Import is a table between its upload and its import.
type Import struct {
	ID         int64    `json:"id" readOnly:"true"`
	Kind       string   `json:"kind" readOnly:"true"`
	Name       string   `json:"name" readOnly:"true"`
	State      string   `json:"state" readOnly:"true" enum:"previewing,previewed,importing,done,refused,failed"`
	Refusal    string   `json:"refusal,omitempty" readOnly:"true" doc:"Why the file cannot be read."`
	Created    int      `json:"created" readOnly:"true"`
	Duplicates int      `json:"duplicates" readOnly:"true"`
	Rejected   int      `json:"rejected" readOnly:"true"`
	Headings   []string `json:"headings" readOnly:"true"`
	Sheet      string   `json:"sheet"`
	HeaderRow  int      `json:"header_row" doc:"0 for none."`
	Columns    []string `json:"columns" maxItems:"1000" doc:"What each of the file's columns holds, or an empty text."`
}

func showImport(ctx context.Context, s imports.Staged) (Import, error) {
	m := s.Mapping()
	out := Import{
		ID: s.ID, Kind: s.Kind, Name: s.Name, State: string(s.State), Created: s.Report.Created,
		Duplicates: s.Report.Duplicates, Rejected: s.Report.Rejected, Headings: some(s.Layout.Headings),
		Sheet: m.Sheet, HeaderRow: m.HeaderRow,
		Columns: postgres.Map(m.Columns, func(c imports.Mapped) string { return c.Name }),
	}
	if s.Refusal != nil {
		out.Refusal = texts.In(ctx).Unreadable(s.Refusal)
	}
	return out, nil
}

// Row is what becomes of one row.
type Row struct {
	Row     int    `json:"row"`
	Outcome string `json:"outcome" enum:"new,duplicate,rejected"`
	Subject string `json:"subject"`
	Reason  string `json:"reason,omitempty"`
}

type rowQuery struct {
	PagedIn
	Outcome imports.Outcome `query:"outcome" enum:"new,duplicate,rejected"`
}

// Confirmation starts a previewed import.
type Confirmation struct {
	Accept bool `json:"accept" doc:"Accept resources without rating, or publish records."`
}

func (a *api) staged() kind[imports.Staged, Import] {
	return kind[imports.Staged, Import]{
		api: a, path: "/imports", name: "an import of a kind that one may import", show: showImport,
		find: func(ctx context.Context, id int64) (imports.Staged, error) {
			return a.Imports.Staged(ctx, exchangeOf(ctx).User(), id)
		},
		version: func(s imports.Staged) int64 { return int64(s.Attempt) },
	}
}

// Each import admits those who may import its kind.
func (a *api) importOperations() {
	k := a.staged()
	a.stage("resources", accounts.Select)
	a.stage("contracts", accounts.Contract)
	a.stage("takedowns", accounts.Contract)
	a.stage("records", accounts.Catalogue)
	a.stage("subjects", accounts.Catalogue)
	k.readable(accounts.View)
	k.editable(accounts.View, func(
		ctx context.Context, by accounts.User, s imports.Staged, in Import,
	) error {
		return a.Imports.Preview(ctx, by, s, imports.Mapping{
			Sheet: in.Sheet, HeaderRow: in.HeaderRow, Version: k.version(s),
			Columns: postgres.Map(in.Columns, func(name string) imports.Mapped {
				return imports.Mapped{Name: name}
			}),
		})
	})
	ask(a, k.at("GET rows", accounts.View, "List what becomes of its rows"), a.listRows)
	act(k, k.at("POST confirm", accounts.View, "Import it as it was previewed"), func(
		ctx context.Context, by accounts.User, s imports.Staged, in Confirmation,
	) error {
		return a.Imports.Confirm(ctx, by, s,
			imports.Confirmation{Accept: in.Accept, Version: k.version(s)})
	})
}

func (a *api) stage(what string, needs accounts.Permission) {
	o := on("POST /"+what+"/imports", needs, "Upload a table of "+what+" for a preview")
	create(a.staged(), o.takingFile(), func(
		ctx context.Context, by accounts.User, in *Named,
	) (int64, error) {
		file, err := in.incoming(ctx, sheet.MaxBytes)
		if err != nil {
			return 0, err
		}
		return a.Imports.Stage(ctx, by, what, file)
	})
}

func (a *api) listRows(ctx context.Context, by accounts.User, in *rowQuery) (Page[Row], error) {
	s, err := a.Imports.Staged(ctx, by, in.ID)
	if err != nil {
		return Page[Row]{}, err
	}
	page, err := a.Imports.Rows(ctx, s, in.Outcome, in.after())
	return pageOf(page, func(r imports.Row) Row {
		return Row{r.Number, string(r.Outcome), r.Subject, texts.In(ctx).Problems(r.Problems)}
	}), err
}
