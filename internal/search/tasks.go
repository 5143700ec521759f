package search

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	queue = "texts"
	// A task gives way after a slice of time, so that a killed worker loses little.
	slice          = 5 * time.Minute
	planInterval   = 10 * time.Second
	capturesAtOnce = 100
)

type (
	planArgs struct{}
	taskArgs struct{ ID int64 }
)

func (planArgs) Kind() string { return "text_plan" }
func (taskArgs) Kind() string { return "text_extract" }

// AddWorkers reads the texts of each new file, and those under each new contract.
func (d *Desk) AddWorkers(config *river.Config) {
	config.Queues[queue] = river.QueueConfig{MaxWorkers: max(runtime.GOMAXPROCS(0)/2, 1)}
	postgres.AddPeriodic[planArgs](config, planInterval, d.Plan)
	longest := slice + capturesAtOnce*extract.PDFTime
	postgres.AddWorker(config, longest, func(ctx context.Context, args taskArgs) error {
		done, err := d.work(ctx, args.ID)
		if err == nil && !done {
			return river.JobSnooze(0)
		}
		return err
	})
}

// Plan queues a job for each file and each signed scope that has had none. Triggers
// say where to look, since a contract comes into force by many ways.
func (d *Desk) Plan(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "plan the reading of texts")
	for more := true; more && err == nil; {
		err = pgx.BeginFunc(ctx, d.Pool, func(tx pgx.Tx) (err error) {
			var ids []int64
			if ids, more, err = addTasks(ctx, db.New(tx)); err != nil || len(ids) == 0 {
				return err
			}
			jobs := postgres.Map(ids, func(id int64) river.InsertManyParams {
				return river.InsertManyParams{
					Args: taskArgs{id}, InsertOpts: &river.InsertOpts{Queue: queue},
				}
			})
			return postgres.Done(d.Queue.InsertManyTx(ctx, tx, jobs))
		})
	}
	return err
}

func addTasks(ctx context.Context, q *db.Queries) (ids []int64, more bool, err error) {
	if ids, err = q.AddFileTasks(ctx); err != nil || len(ids) > 0 {
		return ids, true, err
	}
	publishers, err := q.TakeDoubts(ctx)
	if err != nil || len(publishers) == 0 {
		return nil, false, err
	}
	ids, err = q.AddScopeTasks(ctx, publishers)
	return ids, true, err
}

// work goes on with a task for one slice.
func (d *Desk) work(ctx context.Context, id int64) (done bool, err error) {
	defer fault.Wrap(&err, "read the texts of task %d", id)
	task, err := db.New(d.Pool).Task(ctx, id)
	if errors.Is(err, pgx.ErrNoRows) || task.Done {
		return true, nil
	} else if err != nil {
		return false, err
	}
	next, err := d.pagerOf(ctx, task)
	for start := d.Clock.Now(); err == nil && !task.Done && d.Clock.Since(start) < slice; {
		var captures []archive.Capture
		if captures, task.Bookmark, err = next(task.Bookmark); err == nil {
			err = d.take(ctx, captures)
		}
		if task.Done = task.Bookmark == ""; err == nil {
			err = db.New(d.Pool).AdvanceTask(ctx, db.AdvanceTaskParams{ID: id, Bookmark: task.Bookmark})
		}
	}
	return task.Done, err
}

// pager gives the captures after a bookmark, and the next one, which is empty after the last.
type pager func(bookmark string) ([]archive.Capture, string, error)

func (d *Desk) pagerOf(ctx context.Context, task db.TextTask) (pager, error) {
	if task.FileID == nil {
		u, err := weburl.Parse(task.URL)
		return func(bookmark string) ([]archive.Capture, string, error) {
			return d.Archive.PageCovered(
				ctx, []weburl.Scope{{Kind: task.Scope, URL: u}}, bookmark, capturesAtOnce,
			)
		}, err
	}
	all, err := d.Archive.OfFile(ctx, *task.FileID)
	all = slices.DeleteFunc(all, func(c archive.Capture) bool { return !mayHaveText(c) })
	slices.SortFunc(all, func(a, b archive.Capture) int { return cmp.Compare(a.Offset, b.Offset) })
	return func(bookmark string) ([]archive.Capture, string, error) {
		from, _ := strconv.ParseInt(bookmark, 10, 64)
		for len(all) > 0 && all[0].Offset < from {
			all = all[1:]
		}
		if len(all) <= capturesAtOnce {
			return all, "", nil
		}
		return all[:capturesAtOnce], strconv.FormatInt(all[capturesAtOnce].Offset, 10), nil
	}, err
}
