package harvests

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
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
