// Package exports hands parts of the archive out as WARC or WACZ files that stand
// alone, and the yearly figures as a table.
package exports

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Archive   *archive.Archive
	Access    *access.Desk
	Resources *resources.Desk
	Harvests  *harvests.Desk
	// WorkDir holds an export's lists while it is written.
	WorkDir string
}

// Desk makes exports.
type Desk struct{ Config }

// New makes the desk.
func New(c Config) *Desk { return &Desk{c} }

// Format is a kind of export.
type Format string

// The formats.
const (
	WACZ Format = "wacz"
	WARC Format = "warc"
)

// Extension ends the name of a file in that format.
func (f Format) Extension() string {
	if f == WARC {
		return ".warc.gz"
	}
	return ".wacz"
}

// Tally counts what an export holds, and what it leaves out.
type Tally struct {
	Captures int64
	// Blocked are closed by a takedown, and Orphans are revisits without an original.
	Blocked, Orphans int64
}

// Write exports the captures of a run, a resource or a collection. The object's
// history notes it before the first byte leaves.
func (d *Desk) Write(
	ctx context.Context, by accounts.User, w io.Writer, of audit.Object, format Format,
) (_ Tally, err error) {
	defer fault.Wrap(&err, "export %s %d", of.Kind, of.ID)
	if err := cmp.Or(by.May(accounts.Export), os.MkdirAll(d.WorkDir, 0o750)); err != nil {
		return Tally{}, err
	}
	part, err := d.partOf(ctx, by, of)
	if err != nil {
		return Tally{}, err
	}
	list := &contents{Desk: d, sorted: spool.NewSorter(d.WorkDir)}
	defer list.sorted.Discard()
	err = postgres.InTurn(
		func() error {
			return part.each(func(batch []archive.Capture) error { return list.add(ctx, batch) })
		},
		func() error { return d.note(ctx, by, of, part.title, format, list.Tally) },
		func() error {
			out := bufio.NewWriterSize(w, 64<<10)
			if format == WARC {
				return cmp.Or(list.writeWARC(ctx, out, part.title), out.Flush())
			}
			return cmp.Or(list.writeWACZ(ctx, out, part.title), out.Flush())
		},
	)
	return list.Tally, err
}

func (d *Desk) note(
	ctx context.Context, by accounts.User, of audit.Object, title string, format Format, t Tally,
) error {
	changes := audit.Diff(nil, audit.Fields{
		{"export_format", strings.ToUpper(string(format))}, {"captures", fmt.Sprint(t.Captures)},
	})
	if t.Blocked > 0 {
		changes = append(changes, audit.Change{Field: "blocked_left_out", To: fmt.Sprint(t.Blocked)})
	}
	return pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) error {
		return audit.Write(ctx, tx, audit.Entry{
			At: d.Clock.Now(), By: by.Actor(), Action: "archive.export", Subject: of, Name: title,
			Changes: changes,
		})
	})
}
