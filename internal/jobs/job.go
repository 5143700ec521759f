package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river/rivertype"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
)

// State is where a job stands.
type State string

// The states.
const (
	// Failed is a job that has used up its attempts.
	Failed    State = "failed"
	Retrying  State = "retrying"
	Running   State = "running"
	Waiting   State = "waiting"
	Done      State = "done"
	Cancelled State = "cancelled"
)

// States lists them, the most pressing first.
func States() []State { return []State{Failed, Retrying, Running, Waiting, Done, Cancelled} }

var riverStates = map[State][]rivertype.JobState{
	Failed:    {rivertype.JobStateDiscarded},
	Retrying:  {rivertype.JobStateRetryable},
	Running:   {rivertype.JobStateRunning},
	Waiting:   {rivertype.JobStateAvailable, rivertype.JobStateScheduled, rivertype.JobStatePending},
	Done:      {rivertype.JobStateCompleted},
	Cancelled: {rivertype.JobStateCancelled},
}

func stateOf(name string) State {
	for state, names := range riverStates {
		if slices.Contains(names, rivertype.JobState(name)) {
			return state
		}
	}
	return Waiting
}

// Job is a piece of background work.
type Job struct {
	ID    int64
	Kind  string
	State State
	// Numbers are those of its arguments that can be no secret, such as "run_id 7".
	Numbers               string
	Attempts, MaxAttempts int
	QueuedAt, DueAt       time.Time
	EndedAt               *time.Time
	// Failures are newest first.
	Failures []Failure
}

// Failure is an attempt that went wrong.
type Failure struct {
	Attempt int
	At      time.Time
	Error   string
}

// Name tells the job from all others.
func (j Job) Name() string { return fmt.Sprint(j.Kind, " #", j.ID) }

// CanRetry is false for a cancelled job, since another has taken its place.
func (j Job) CanRetry() bool { return j.State == Failed || j.State == Retrying }

func (d *Desk) jobOf(row *rivertype.JobRow) Job {
	j := Job{
		ID: row.ID, Kind: row.Kind, State: stateOf(string(row.State)),
		Numbers: numbersIn(row.EncodedArgs), Attempts: row.Attempt, MaxAttempts: row.MaxAttempts,
		QueuedAt: row.CreatedAt, DueAt: row.ScheduledAt, EndedAt: row.FinalizedAt,
	}
	for _, e := range slices.Backward(row.Errors) {
		text := fmt.Sprintf("%.2000s", d.c.Secrets.Text(e.Error))
		j.Failures = append(j.Failures, Failure{Attempt: e.Attempt, At: e.At, Error: text})
	}
	return j
}

func numbersIn(args []byte) string {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(args, &fields) // Anything but an object has nothing to show.
	var numbers []string
	for name, value := range fields {
		var number int64
		if json.Unmarshal(value, &number) == nil {
			numbers = append(numbers, fmt.Sprint(name, " ", number))
		}
	}
	slices.Sort(numbers)
	return strings.Join(numbers, ", ")
}

// Job finds one by ID.
func (d *Desk) Job(ctx context.Context, by accounts.User, id int64) (_ Job, err error) {
	defer fault.Wrap(&err, "find job %d", id)
	if err := by.May(accounts.Keep); err != nil {
		return Job{}, err
	}
	return d.found(d.c.Queue.JobGet(ctx, id))
}

func (d *Desk) found(row *rivertype.JobRow, err error) (Job, error) {
	if errors.Is(err, rivertype.ErrNotFound) {
		err = fault.ErrNotFound
	}
	if err != nil {
		return Job{}, err
	}
	return d.jobOf(row), nil
}
