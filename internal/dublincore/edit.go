package dublincore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Edit is what a cataloguer fills in.
type Edit struct {
	// Statements without text are passed over.
	Statements metadata.Statements `form:"statements"`
	// Subjects are keys such as "conspectus:8", or labels.
	Subjects []string `form:"subjects"`
	// Dismissed names suggestions, by their Digest.
	Dismissed []string `form:"dismissed" validate:"max=1000,dive,len=16,hexadecimal"`
	State     State    `form:"state" validate:"oneof=draft published withdrawn"`
	Version   int64    `form:"version"`
}

// Edit gives the record for editing, with a row for every element.
func (r Record) Edit() Edit {
	in := Edit{
		State: cmp.Or(r.State, Draft), Version: r.Version,
		Subjects: postgres.Map(r.Subjects, Subject.Key),
	}
	for _, element := range metadata.Elements() {
		values := r.Values(element)
		if len(values) == 0 {
			values = metadata.Statements{{Element: element}}
		}
		in.Statements = append(in.Statements, values...)
	}
	return in
}

// Add puts a value into its element's first empty row, or into a new one, and gives that row.
func (in *Edit) Add(s metadata.Statement) int {
	empty := func(row metadata.Statement) bool { return row.Element == s.Element && row.Text == "" }
	if i := slices.IndexFunc(in.Statements, empty); i >= 0 && s.Text != "" {
		in.Statements[i] = s
		return i
	}
	in.Statements = append(in.Statements, s)
	return len(in.Statements) - 1
}

// Read gives the good values of a form, and what is wrong with the others.
func (d *Desk) Read(ctx context.Context, in Edit) (c Content, problems fault.Invalid, err error) {
	problems = fault.Check(in)
	for i, typed := range in.Statements {
		if strings.TrimSpace(typed.Text) == "" {
			continue
		}
		s, own := tidy(typed)
		for name, problem := range own {
			problems[fmt.Sprintf("statements[%d].%s", i, name)] = problem
		}
		if len(own) == 0 && !slices.Contains(c.Statements, s) {
			c.Statements = append(c.Statements, s)
		}
	}
	if !c.has(metadata.Title) {
		isTitle := func(s metadata.Statement) bool { return s.Element == metadata.Title }
		first := max(slices.IndexFunc(in.Statements, isTitle), 0)
		problems.Add(fmt.Sprintf("statements[%d].text", first), "required")
	}
	c.Subjects, err = d.pickSubjects(ctx, problems, "subjects", in.Subjects)
	return c, problems, err
}

// Save stores the record of a resource or a collection.
func (d *Desk) Save(ctx context.Context, by accounts.User, of audit.Object, in Edit) (err error) {
	defer fault.Wrap(&err, "save the record of %s", nameOf(of))
	old, err := d.RecordOf(ctx, of)
	if err := cmp.Or(by.May(accounts.Catalogue), err); err != nil {
		return err
	}
	if old.Version != in.Version {
		return fault.ErrConflict
	}
	content, problems, err := d.Read(ctx, in)
	if err := cmp.Or(err, problems.Err()); err != nil {
		return err
	}
	shown := old
	if old.ID == 0 {
		if shown, err = d.Start(ctx, of); err != nil {
			return err
		}
	}
	r := old
	r.State, r.Content = old.State.toward(in.State), content
	// A value that the cataloguer took out must not come back as a suggestion.
	r.dismiss(in.Dismissed...)
	r.dismiss(
		postgres.Map(slices.DeleteFunc(slices.Clone(shown.Statements), content.says), digestOf)...,
	)
	return d.transact(ctx, by, func(tx pgx.Tx) error {
		return d.store(ctx, tx, by.Actor(), "record.edit", change{old, r})
	})
}

func (r *Record) dismiss(digests ...string) {
	r.dismissed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.dismissed, digests))))
}
