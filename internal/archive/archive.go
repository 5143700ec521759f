// Package archive keeps archive files and the index of their captures. Files
// never change, and the index can be made again from them. It decides nothing
// about who may see a capture.
package archive

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// Config is what an archive works with.
type Config struct {
	Pool  *pgxpool.Pool
	Clock clockwork.Clock
	Log   *slog.Logger
	Queue *river.Client[pgx.Tx]
	Store store.Store
	// Second holds a second copy of each file. It may be nil.
	Second store.Store
	// Free measures a folder's disk.
	Free func(folder string) (int64, error)
	// WorkDir is for temporary files.
	WorkDir string
}

// Archive is a store of files together with their index.
type Archive struct {
	config Config
	pool   postgres.Handle
	// fromSecond reads records from the second store alone.
	fromSecond bool
}

// New makes an archive.
func New(c Config) *Archive { return &Archive{config: c, pool: c.Pool} }

// In is the archive as a transaction sees it.
func (a *Archive) In(tx pgx.Tx) *Archive { return &Archive{config: a.config, pool: tx} }

// Stores gives the store, and the second one or nil.
func (a *Archive) Stores() (first, second store.Store) { return a.config.Store, a.config.Second }

// Object names the archive as a whole in the history.
func Object() audit.Object { return audit.Object{Kind: audit.Archive, ID: 1} }

type (
	copyArgs    struct{}
	reindexArgs struct{}
)

func (copyArgs) Kind() string    { return "archive_copy" }
func (reindexArgs) Kind() string { return "archive_reindex" }

// AddWorkers catches up on second copies, and on files that wait to be indexed again.
func (a *Archive) AddWorkers(config *river.Config) {
	const interval = 10 * time.Minute
	postgres.AddChore[copyArgs](config, a.config.Pool, interval, a.CopyOut)
	postgres.AddChore[reindexArgs](config, a.config.Pool, interval, func(ctx context.Context) error {
		return a.ReindexStale(ctx, func(f File, err error) {
			if err != nil {
				a.config.Log.ErrorContext(ctx, "not indexed again", "file", f.Name, "error", err)
			}
		})
	})
}
