package postgres

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/fault"
)

// choreQueue keeps work that takes hours from holding up letters and imports.
const choreQueue = "chores"

// AddChore is AddPeriodic for work that may take days, and that one worker does at a time.
func AddChore[Args river.JobArgs](
	config *river.Config, pool *pgxpool.Pool, interval time.Duration,
	work func(context.Context) error,
) {
	const month = 30 * 24 * time.Hour
	var args Args
	AddWorker(config, month, func(ctx context.Context, _ Args) error {
		if err := Solo(ctx, pool, args.Kind(), work); !errors.Is(err, fault.ErrBusy) {
			return err
		}
		return nil
	})
	// Each chore has a place to run, and one more to find that it is running.
	queue := config.Queues[choreQueue]
	queue.MaxWorkers += 2
	config.Queues[choreQueue] = queue
	config.PeriodicJobs = append(config.PeriodicJobs, river.NewPeriodicJob(
		river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return args, ChoreOptions() },
		&river.PeriodicJobOpts{RunOnStart: true},
	))
}

// ChoreOptions are for the job that starts a chore before its interval is over.
func ChoreOptions() *river.InsertOpts {
	return &river.InsertOpts{MaxAttempts: 1, Queue: choreQueue}
}

// Solo runs do while no other of that name runs, or fails at once with fault.ErrBusy.
// It holds a connection, but no transaction, and a process that dies lets go.
func Solo(
	ctx context.Context, pool *pgxpool.Pool, name string, do func(context.Context) error,
) error {
	conn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	const lock = "SELECT pg_try_advisory_lock(hashtext($1))"
	// Closing lets go too, but only a moment later.
	defer conn.Close(context.WithoutCancel(ctx))
	defer func() { _, _ = conn.Exec(context.WithoutCancel(ctx), "SELECT pg_advisory_unlock_all()") }()
	var mine bool
	if err := conn.QueryRow(ctx, lock, name).Scan(&mine); !mine {
		return cmp.Or(err, fault.ErrBusy)
	}
	return do(ctx)
}
