package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/postgres"
)

// State is how far a run has come.
type State string

// The states of a run.
const (
	// Queued is a run on which no worker works at the moment.
	Queued     State = "queued"
	Running    State = "running"
	Paused     State = "paused"
	Cancelling State = "cancelling"
	Finished   State = "finished"
	Cancelled  State = "cancelled"
	// Failed is a run with a job that broke down on every attempt.
	Failed State = "failed"
)

// Purpose is why a run was started.
type Purpose string

// The purposes.
const (
	Manual    Purpose = "manual"
	Scheduled Purpose = "scheduled"
	// FirstCapture takes only the seeds that were never harvested.
	FirstCapture Purpose = "first"
	Retry        Purpose = "retry"
	NextStep     Purpose = "step"
	// Recording is what a person has clicked through.
	Recording Purpose = "recording"
	// Patch fetches what a result lacks, and Mend takes its seed again in another way.
	Patch Purpose = "patch"
	Mend  Purpose = "mend"
)

// Run is one execution of a harvest, with its seeds and settings frozen.
type Run struct {
	ID        int64
	HarvestID int64
	Harvest   string
	// Number counts the runs of one harvest.
	Number int32
	State  State
	Policy
	Kind    Kind
	Purpose Purpose
	// Step counts from 1 in a harvest with steps. Continues says that the next is still to start.
	Step      int32
	Continues bool
	// FollowsID is the run that this one retries or carries on, and NextID its own next step.
	FollowsID, NextID int64
	// Exclusions are the rules that were added while it ran.
	Exclusions []string
	// Stop is why it was ended early, or empty.
	Stop       crawl.Stop
	Checksum   string
	StartedAt  time.Time
	FinishedAt *time.Time

	Seeds, SeedsDone                   int64
	Documents, Bytes, Queued, Failures int64
	Jobs, JobsDone, JobsAtWork         int64
	// Revisits counts the stored replies whose payloads the archive held already, and Saved their
	// size.
	Revisits, Saved int64
	// Rate and ByteRate are those of the last seconds. Remaining is a guess at the documents to come.
	Rate, ByteRate float64
	Remaining      int64
	// Trouble is the error of a job whose last attempt broke down.
	Trouble string
	// Waits is why a job cannot start, or zero.
	Waits crawl.NotNow
}

// Over reports whether the run has ended, in whatever way.
func (r Run) Over() bool { return r.FinishedAt != nil }

// TimeLeft is a guess at the present rate, or 0 where there is none.
func (r Run) TimeLeft() time.Duration {
	const longest = 10 * 365 * 24 * time.Hour
	if r.Rate < 0.001 || r.State != Running {
		return 0
	}
	return time.Duration(min(float64(r.Remaining)/r.Rate, longest.Seconds()) * float64(time.Second))
}

// Name is the harvest's name with the run's number.
func (r Run) Name() string { return fmt.Sprintf("%s #%d", r.Harvest, r.Number) }

// Object names the run in the history.
func (r Run) Object() audit.Object { return audit.Object{Kind: audit.Run, ID: r.ID} }

// Run finds a run by ID.
func (d *Desk) Run(ctx context.Context, id int64) (_ Run, err error) {
	defer fault.Wrap(&err, "find run %d", id)
	return d.runIn(ctx, d.pool, id)
}

// RunsByID finds runs, in the order given.
func (d *Desk) RunsByID(ctx context.Context, ids []int64) (_ []Run, err error) {
	defer fault.Wrap(&err, "load runs")
	return d.loadRuns(ctx, d.pool, ids)
}

// RunFilter selects runs. Its zero value selects all.
type RunFilter struct {
	HarvestID  int64
	Unfinished bool
}

// Runs gives the page of runs after the one with that ID, newest first.
func (d *Desk) Runs(
	ctx context.Context, f RunFilter, after int64,
) (p postgres.Page[Run], err error) {
	defer fault.Wrap(&err, "list runs")
	rows, err := db.New(d.pool).ListRuns(ctx, db.ListRunsParams{
		HarvestID: f.HarvestID, Unfinished: f.Unfinished, After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return p, err
	}
	return postgres.LoadPage(ctx, rows, d.RunsByID)
}

func (d *Desk) loadRuns(ctx context.Context, tx db.DBTX, ids []int64) ([]Run, error) {
	rows, err := db.New(tx).RunsByID(ctx, db.RunsByIDParams{Ids: ids, Now: d.clock.Now()})
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, func(row db.RunsByIDRow) (Run, error) {
		r := Run{
			ID: row.Run.ID, HarvestID: row.Run.HarvestID, Harvest: row.Harvest,
			Number: row.Run.Number, State: State(row.Run.State), Checksum: row.Run.Checksum,
			StartedAt: row.Run.StartedAt, FinishedAt: row.Run.FinishedAt,
			Seeds: row.Seeds, SeedsDone: row.SeedsDone,
			Documents: row.Documents, Bytes: row.Bytes, Queued: row.Queued, Trouble: row.Trouble,
			Revisits: row.Revisits, Saved: row.Saved,
			Kind: Kind(row.Kind), Purpose: Purpose(row.Run.Purpose), Step: row.Run.Step,
			Continues: row.Run.Continues,
			FollowsID: postgres.Value(row.Run.FollowsID), NextID: row.NextID,
			Exclusions: row.Run.Exclusions, Stop: crawl.Stop(row.Run.Stop), Failures: row.Failed,
			Jobs: row.Jobs, JobsDone: row.JobsDone, JobsAtWork: row.Working,
			Rate: row.Rate, ByteRate: row.ByteRate, Remaining: row.Remaining,
		}
		reason, detail, _ := strings.Cut(row.Waits, " ")
		r.Waits = crawl.NotNow{Reason: crawl.Wait(reason), Detail: detail}
		if row.Run.Paused {
			r.State = Paused
		} else if r.State == Running && row.Working == 0 {
			r.State = Queued
		}
		err := json.Unmarshal(row.Run.Settings, &r.Policy)
		return r, err
	})
}

func (d *Desk) runIn(ctx context.Context, tx db.DBTX, id int64) (Run, error) {
	return postgres.One(d.loadRuns(ctx, tx, []int64{id}))
}

// note adds a step of a run to its history, and to its harvest's. Without an
// action, the step is that the run has reached its state.
func (d *Desk) note(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, runID int64, c ...audit.Change,
) error {
	r, err := d.runIn(ctx, tx, runID)
	if err != nil {
		return err
	}
	return audit.Write(ctx, tx, audit.Entry{
		At: d.clock.Now(), By: by, Action: cmp.Or(action, "run."+string(r.State)), Changes: c,
		Subject: r.Object(), Name: r.Name(), Parent: Harvest{ID: r.HarvestID}.Object(),
	})
}
