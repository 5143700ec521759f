package app

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"
)

// stopTimeout bounds a graceful stop. A crawl that outlasts it goes on from
// its last checkpoint, as after a crash.
const stopTimeout = 60 * time.Second

// Work runs the background jobs, with that many crawls at once, until ctx ends.
// It returns when each crawl has stored what it has.
func (a *App) Work(ctx context.Context, crawls int) error {
	config := &river.Config{
		Logger:       slog.New(warnings{a.config.Log.Handler()}),
		ErrorHandler: jobLog{a.config.Log},
		Queues:       map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 4}},
		Workers:      river.NewWorkers(),
	}
	a.Accounts.AddWorkers(config)
	a.Outbox.AddWorkers(config)
	a.Archive.AddWorkers(config)
	a.Ingests.AddWorkers(config)
	a.Fixity.AddWorkers(config)
	a.Imports.AddWorkers(config)
	a.Resources.AddWorkers(config)
	a.Contracts.AddWorkers(config)
	a.Records.AddWorkers(config)
	a.Search.AddWorkers(config)
	a.Browsing.AddWorkers(config)
	a.Harvests.AddWorkers(config, crawls)
	a.Quality.AddWorkers(config)
	client, err := river.NewClient(riverpgxv5.New(a.config.Pool), config)
	if err != nil {
		return fmt.Errorf("set up the workers: %w", err)
	}
	if err := client.Start(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("start the workers: %w", err)
	}
	a.config.Log.InfoContext(ctx, "workers started", "crawls", crawls)
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { a.Harvests.WatchEngines(ctx) })
	if a.config.Watch != "" {
		a.Ingests.Watch(ctx, a.config.Watch)
	}
	<-ctx.Done()
	a.config.Log.InfoContext(ctx, "stopping")

	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if err := client.StopAndCancel(stopping); err != nil {
		return fmt.Errorf("stop the workers: %w", err)
	}
	return nil
}

// warnings keeps River's routine notes out of the log.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}

// jobLog reports failed jobs, which River counts as routine.
type jobLog struct{ log *slog.Logger }

func (l jobLog) HandleError(
	ctx context.Context, job *rivertype.JobRow, err error,
) *river.ErrorHandlerResult {
	if ctx.Err() == nil {
		l.log.ErrorContext(ctx, "job failed", "kind", job.Kind, "attempt", job.Attempt, "error", err)
	}
	return nil
}

func (l jobLog) HandlePanic(
	ctx context.Context, job *rivertype.JobRow, value any, stack string,
) *river.ErrorHandlerResult {
	return l.HandleError(ctx, job, fmt.Errorf("panic: %v\n%s", value, stack))
}
