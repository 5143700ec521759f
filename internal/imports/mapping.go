package imports

import (
	"context"
	"fmt"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
)

// Mapping is the form on which a user corrects how a file is read.
type Mapping struct {
	Sheet string `form:"sheet"`
	// HeaderRow is 0 where the file has no header.
	HeaderRow int      `form:"header_row" validate:"min=0,max=1000"`
	Columns   []Mapped `form:"columns"`
	Version   int64    `form:"version"`
}

// Mapped names what one of the file's columns holds. It is empty for one that is left out.
type Mapped struct {
	Name string `form:"name"`
}

// Mapping gives the way in which the file was last read, for correction.
func (s Staged) Mapping() Mapping {
	in := Mapping{
		Sheet: s.Layout.Sheet, HeaderRow: s.Layout.HeaderRow,
		Columns: make([]Mapped, len(s.Layout.Headings)), Version: int64(s.Attempt),
	}
	for name, position := range s.Layout.Mapping {
		if position < len(in.Columns) {
			in.Columns[position].Name = name
		}
	}
	return in
}

// choice lets another sheet, or another header, name its own columns, unless
// the user has changed those as well.
func (in Mapping) choice(was Mapping) (sheet.Choice, error) {
	c, problems := sheet.Choice{Sheet: in.Sheet}, fault.Check(in)
	if in.Sheet != was.Sheet || len(was.Columns) == 0 {
		return c, nil
	}
	c.HeaderRow = &in.HeaderRow
	if in.HeaderRow != was.HeaderRow && slices.Equal(in.Columns, was.Columns) {
		return c, problems.Err()
	}
	c.Mapping = map[string]int{}
	for position, column := range in.Columns {
		name := column.Name
		if _, twice := c.Mapping[name]; twice {
			problems.Add(fmt.Sprintf("columns[%d].name", position), "column_twice")
		} else if name != "" {
			c.Mapping[name] = position
		}
	}
	return c, problems.Err()
}

// Confirmation is the form that turns a preview into an import.
type Confirmation struct {
	Accept  bool  `form:"accept"`
	Version int64 `form:"version"`
}

// Preview has the file read again, in the way that the user chose.
func (d *Desk) Preview(ctx context.Context, by accounts.User, s Staged, in Mapping) (err error) {
	defer fault.Wrap(&err, "preview import %d", s.ID)
	if s.State == Done || in.Version != int64(s.Attempt) {
		return fault.ErrConflict
	}
	choice := s.Options.Choice
	if s.State == Previewed || s.State == Refused {
		if choice, err = in.choice(s.Mapping()); err != nil {
			return err
		}
	}
	return d.request(ctx, by, s, Previewing, Options{Choice: choice})
}

// Confirm has the file imported as it was previewed.
func (d *Desk) Confirm(
	ctx context.Context, by accounts.User, s Staged, in Confirmation,
) (err error) {
	defer fault.Wrap(&err, "confirm import %d", s.ID)
	if s.State != Previewed || in.Version != int64(s.Attempt) {
		return fault.ErrConflict
	}
	return d.request(ctx, by, s, Importing, Options{Accept: in.Accept, Choice: s.Options.Choice})
}
