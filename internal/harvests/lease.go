package harvests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// A crawl can last for days, and River has no heartbeat. So a worker holds a
// lease on its job, and when the worker dies the lease lapses.
const (
	leaseLife     = 30 * time.Second
	renewInterval = time.Second
	// A job that gives way to another has had at least this long.
	shortestTurn = 10 * time.Second
)

var (
	errNotClaimed = errors.New("the job is done, or must wait")
	errLeaseLost  = errors.New("another worker has taken over the job")
)

type jobID struct {
	RunID  int64 `json:"run_id"`
	Number int32 `json:"number"`
}

// name starts the name of each of the job's files.
func (id jobID) name() string { return fmt.Sprintf("run%d-job%d", id.RunID, id.Number) }

type jobRow = struct {
	RunID  int64
	Number int32
}

func toJobID[Row ~jobRow](row Row) jobID { return jobID(jobRow(row)) }

// lease is a worker's hold on a job. It is also the job's crawl.Sink.
type lease struct {
	*Desk
	jobID
	token int32
	job   crawl.Job
	rows  []resultRow
	// cancelled is why the run is being ended, or empty.
	cancelled crawl.Stop
	// hasWaited says that the last attempt had to wait, and waits why this one must.
	hasWaited bool
	waits     crawl.NotNow
	// failures counts the attempts that broke down since the last checkpoint.
	failures int32
	batches  int32
	policy   Policy
	// heeded tells the rules that the job was given from any later ones.
	heeded [2]int64
	// givesWay is for a worker, which others can take the place of.
	givesWay bool
	// checksProfile is for a crawl with one. A person sees by themselves that it has expired.
	checksProfile bool
	meter         meter
}

// hold renews the lease until ctx ends, and calls stop when the work must end.
// It bears with a database that is away: the lease is checked again in Keep.
func (l *lease) hold(ctx context.Context, stop context.CancelFunc) {
	ticker, start := l.clock.NewTicker(renewInterval), l.clock.Now()
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
		}
		row, err := db.New(l.pool).RenewLease(ctx, db.RenewLeaseParams{
			RunID: l.RunID, Number: l.Number, Lease: l.token, Until: l.clock.Now().Add(leaseLife),
		})
		_, short := l.room.shortage()
		if short || errors.Is(err, pgx.ErrNoRows) || err == nil && l.mustStop(row, start) {
			stop()
		}
	}
}

// mustStop is also how a job learns of a new rule: it stops, and starts again with it.
func (l *lease) mustStop(row db.RenewLeaseRow, start time.Time) bool {
	return State(row.State) == Cancelling && l.cancelled == "" || row.Paused ||
		l.heeded != [2]int64{int64(row.Exclusions), row.SettingsVersion} ||
		l.isDueForCheck(start) ||
		l.givesWay && row.InTheWay && l.clock.Since(start) >= shortestTurn
}

// isDueForCheck has a profile checked as often under a command as under a worker.
func (l *lease) isDueForCheck(start time.Time) bool {
	return l.checksProfile && l.clock.Since(start) >= slice
}

// release gives the job back, or closes it if it is finished, has broken down
// too often, or its run is cancelled. It reports whether the job is closed.
func (l *lease) release(ctx context.Context, finished bool, trouble error) (closed bool, _ error) {
	params := db.ReleaseJobParams{RunID: l.RunID, Number: l.Number, Lease: l.token}
	if trouble != nil {
		l.failures++
		params.Trouble = strings.ToValidUTF8(strings.ReplaceAll(trouble.Error(), "\x00", ""), "?")
	}
	params.Failures = l.failures
	if l.waits.Reason != "" {
		params.WaitsFor, params.WaitDetail = string(l.waits.Reason), crawl.Printable(l.waits.Detail)
		params.WaitUntil = new(l.clock.Now().Add(pauseFor(l.waits.Reason)))
	}
	err := l.changeRun(ctx, l.RunID, func(tx pgx.Tx, run db.LockRunRow) error {
		params.Done = finished || l.failures >= maxFailures || State(run.State) == Cancelling
		released, err := db.New(tx).ReleaseJob(ctx, params)
		if closed = released > 0 && params.Done; err != nil || released == 0 {
			return err
		}
		if !closed {
			return l.warnOfTrouble(ctx, tx)
		}
		if l.job.Settings.Engine.RunsScripts() {
			if _, err := l.queue.InsertTx(ctx, tx, thumbnailArgs{l.jobID}, nil); err != nil {
				return err
			}
		}
		return l.settle(ctx, tx, l.RunID, []int32{l.Number}, cmp.Or(crawl.Stop(run.Stop), crawl.Failed))
	})
	return closed && err == nil, err
}

// warnOfTrouble tells the operator, once a run, of a job that keeps breaking down.
func (l *lease) warnOfTrouble(ctx context.Context, tx pgx.Tx) error {
	const worrying = 3
	if l.failures < worrying {
		return nil
	}
	if marked, err := db.New(tx).MarkTroubled(ctx, l.RunID); marked == 0 {
		return err
	}
	return l.announceRun(ctx, tx, l.RunID, "run.trouble")
}
