// Package ingest takes in archive files that were made elsewhere: from a command, an
// upload or a watched folder. It never alters or deletes the file that it is given.
package ingest

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Config is what the desk works with.
type Config struct {
	Pool    *pgxpool.Pool
	Clock   clockwork.Clock
	Log     *slog.Logger
	Queue   *river.Client[pgx.Tx]
	Archive *archive.Archive
	// WorkDir holds an upload until it is stored.
	WorkDir string
	// MinFree is the bytes that an ingest leaves free in the store.
	MinFree int64
}

// Desk takes files in, and remembers what became of each.
type Desk struct{ Config }

// New makes the desk.
func New(c Config) *Desk { return &Desk{c} }

type indexArgs struct{}

func (indexArgs) Kind() string { return "ingest_index" }

// AddWorkers indexes uploads, and the files that an interrupted ingest left stored.
func (d *Desk) AddWorkers(config *river.Config) {
	postgres.AddChore[indexArgs](config, d.Pool, 30*time.Second, d.IndexStored)
}

// Origin is the way by which a file came.
type Origin string

// The origins.
const (
	Command Origin = "command"
	Upload  Origin = "upload"
	Folder  Origin = "folder"
)

// State is what became of a file.
type State string

// The states. A Stored file is safe, and waits to be indexed.
const (
	Stored    State = "stored"
	Taken     State = "taken"
	Duplicate State = "duplicate"
	Refused   State = "refused"
)

// States lists them all.
func States() []State { return []State{Stored, Taken, Duplicate, Refused} }

// Ingest is one file that was offered to the archive.
type Ingest struct {
	ID     int64
	Origin Origin
	// Source is a path, or an upload's name.
	Source  string
	InPlace bool
	By      string
	At      time.Time
	State   State
	// File has only its Sum until it is indexed. For a Duplicate it is the earlier one.
	File archive.File
	// Indexed is how far into a Stored file the indexing has come.
	Indexed int64
	// Cause and Detail say why it was refused. Detail also says what holds up a Stored one.
	Cause  archive.Cause
	Detail string

	modified int64
}

// List gives those in a state, or all, the newest first.
func (d *Desk) List(
	ctx context.Context, state State, after int64,
) (page postgres.Page[Ingest], err error) {
	defer fault.Wrap(&err, "list ingests")
	rows, err := db.New(d.Pool).ListIngests(ctx, db.ListIngestsParams{
		State: string(state), After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, d.load)
}

// Counts gives the number in each state.
func (d *Desk) Counts(ctx context.Context) (map[State]int64, error) {
	rows, err := db.New(d.Pool).CountIngests(ctx)
	counts := map[State]int64{}
	for _, row := range rows {
		counts[State(row.State)] = row.Count
	}
	return counts, err
}

func (d *Desk) load(ctx context.Context, ids []int64) ([]Ingest, error) {
	rows, err := db.New(d.Pool).IngestsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	files, err := d.Archive.Files(ctx, postgres.Map(rows, func(row db.Ingest) int64 {
		return postgres.Value(row.FileID)
	}))
	known := postgres.Index(files, func(f archive.File) int64 { return f.ID })
	return postgres.Map(rows, func(row db.Ingest) Ingest {
		waiting := archive.File{Sum: store.Sum{Name: row.Name, Size: row.Size, SHA256: row.SHA256}}
		return Ingest{
			ID: row.ID, Origin: Origin(row.Origin), Source: string(row.Source), InPlace: row.InPlace,
			By: row.Actor, At: row.OfferedAt, State: State(row.State), Indexed: row.Indexed,
			File:  cmp.Or(known[postgres.Value(row.FileID)], waiting),
			Cause: archive.Cause(row.Cause), Detail: row.Detail, modified: row.ModifiedNs,
		}
	}), err
}

// save adds an ingest, or settles one that was Stored.
func (in *Ingest) save(ctx context.Context, tx db.DBTX) (err error) {
	fileID := postgres.Nullable(in.File.ID)
	if in.ID != 0 {
		return db.New(tx).SettleIngest(ctx, db.SettleIngestParams{
			ID: in.ID, State: string(in.State), FileID: fileID, Cause: string(in.Cause),
			Detail: in.Detail,
		})
	}
	in.ID, err = db.New(tx).AddIngest(ctx, db.AddIngestParams{
		Origin: string(in.Origin), Source: []byte(in.Source), Size: in.File.Size,
		ModifiedNs: in.modified, InPlace: in.InPlace, State: string(in.State),
		Name: in.File.Name, SHA256: in.File.SHA256, FileID: fileID,
		Cause: string(in.Cause), Detail: in.Detail, Actor: in.By, OfferedAt: in.At,
	})
	return err
}
