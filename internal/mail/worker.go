package mail

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

const (
	// Only a process with a server works this queue, so no other swallows a job.
	mailQueue = "mail"
	// A long round goes on in slices, to end well before River takes it for stuck.
	slice = 15 * time.Minute
)

type sendArgs struct{}

func (sendArgs) Kind() string { return "mail.send" }

// A failed job is not retried, since the next tick will do its work.
func (sendArgs) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: mailQueue, MaxAttempts: 1}
}

// AddWorkers adds the sender, and the tick that wakes it each minute. Every
// process has the tick, because only River's leader runs periodic jobs.
func (o *Outbox) AddWorkers(config *river.Config) {
	if o.CanSend() {
		config.Queues[mailQueue] = river.QueueConfig{MaxWorkers: 1}
	}
	river.AddWorker(config.Workers, &sendWorker{outbox: o})
	config.PeriodicJobs = append(config.PeriodicJobs, river.NewPeriodicJob(
		river.PeriodicInterval(time.Minute), tick, &river.PeriodicJobOpts{RunOnStart: true}))
}

// tick is unique, or ticks would pile up while no process has a server.
func tick() (river.JobArgs, *river.InsertOpts) {
	return sendArgs{}, &river.InsertOpts{UniqueOpts: river.UniqueOpts{ByState: []rivertype.JobState{
		rivertype.JobStatePending, rivertype.JobStateScheduled,
		rivertype.JobStateAvailable, rivertype.JobStateRunning,
	}}}
}

func (o *Outbox) wake(ctx context.Context, tx pgx.Tx) error {
	_, err := o.queue.InsertTx(ctx, tx, sendArgs{}, nil)
	return err
}

type sendWorker struct {
	river.WorkerDefaults[sendArgs]
	outbox *Outbox
}

func (*sendWorker) Timeout(*river.Job[sendArgs]) time.Duration { return slice + 2*sendTimeout }

func (w *sendWorker) Work(ctx context.Context, _ *river.Job[sendArgs]) error {
	ctx, cancel := context.WithTimeout(ctx, slice)
	defer cancel()
	err := w.outbox.SendDue(ctx)
	if err != nil && errors.Is(err, ctx.Err()) {
		return river.JobSnooze(0)
	}
	return err
}
