package harvests

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// A crawl can last for days, and River has no heartbeat. So a worker holds a
// lease on its job, and when the worker dies the lease lapses.
const (
	leaseLife     = 30 * time.Second
	renewInterval = time.Second
)

var (
	errNotClaimed = errors.New("the job is done, or another worker has it")
	errLeaseLost  = errors.New("another worker has taken over the job")
)

type jobID struct {
	RunID  int64 `json:"run_id"`
	Number int32 `json:"number"`
}

type jobRow = struct {
	RunID  int64
	Number int32
}

func toJobID[Row ~jobRow](row Row) jobID { return jobID(jobRow(row)) }

// lease is a worker's hold on a job. It is also the job's crawl.Sink.
type lease struct {
	*Desk
	jobID
	token     int32
	job       crawl.Job
	rows      []resultRow
	cancelled bool
	// failures counts the attempts that broke down since the last checkpoint.
	failures int32
}

func (d *Desk) claim(ctx context.Context, id jobID) (*lease, error) {
	q, now := db.New(d.pool), d.clock.Now()
	seeds, err := q.SeedsOfJob(ctx, db.SeedsOfJobParams{RunID: id.RunID, Job: id.Number})
	if err != nil {
		return nil, err
	}
	row, err := q.ClaimJob(ctx, db.ClaimJobParams{
		RunID: id.RunID, Number: id.Number, Now: now, Until: now.Add(leaseLife),
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, errNotClaimed
	}
	if err != nil {
		return nil, err
	}
	l := &lease{
		Desk: d, jobID: id, token: row.Lease, failures: row.Failures,
		cancelled: State(row.State) == Cancelling,
	}
	l.job.Name, l.job.Checkpoint = fmt.Sprintf("run%d-job%d", id.RunID, id.Number), row.Checkpoint
	for _, seed := range seeds {
		l.rows = append(l.rows, resultRow{id: seed.ID})
		l.job.Seeds = append(l.job.Seeds, weburl.Scope{Kind: seed.Scope, URL: seed.URL})
	}
	return l, json.Unmarshal(row.Settings, &l.job.Settings)
}

// hold renews the lease until ctx ends, and calls stop when the work must end.
// It bears with a database that is away: the lease is checked again in Keep.
func (l *lease) hold(ctx context.Context, stop context.CancelFunc) {
	ticker := l.clock.NewTicker(renewInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
		}
		state, err := db.New(l.pool).RenewLease(ctx, db.RenewLeaseParams{
			RunID: l.RunID, Number: l.Number, Lease: l.token, Until: l.clock.Now().Add(leaseLife),
		})
		if errors.Is(err, pgx.ErrNoRows) || State(state) == Cancelling {
			stop()
		}
	}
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
	err := l.changeRun(ctx, l.RunID, func(tx pgx.Tx, state State) error {
		params.Done = finished || l.failures >= maxFailures || state == Cancelling
		released, err := db.New(tx).ReleaseJob(ctx, params)
		closed = released > 0 && params.Done
		if err != nil || !closed {
			return err
		}
		stop := crawl.Failed
		if state == Cancelling {
			stop = crawl.Cancelled
		}
		return l.settle(ctx, tx, l.RunID, []int32{l.Number}, stop)
	})
	return closed && err == nil, err
}
