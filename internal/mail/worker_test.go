package mail_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
)

// work starts the process's workers, and reports each job that they finish.
func (f fixture) work() <-chan *river.Event {
	f.t.Helper()
	config := &river.Config{
		Logger:   slog.New(slog.DiscardHandler),
		Queues:   map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: 1}},
		Workers:  river.NewWorkers(),
		TestOnly: true,
	}
	f.AddWorkers(config)
	client, err := river.NewClient(riverpgxv5.New(f.config.Pool), config)
	require.NoError(f.t, err)
	finished, _ := client.Subscribe(river.EventKindJobCompleted)
	ctx := context.WithoutCancel(f.t.Context())
	require.NoError(f.t, client.Start(ctx))
	f.t.Cleanup(func() { assert.NoError(f.t, client.StopAndCancel(ctx)) })
	return finished
}

func (f fixture) awaitSent(id int64, finished <-chan *river.Event) {
	f.t.Helper()
	for f.letter(id).State != mail.Sent {
		select {
		case <-finished:
		case <-time.After(30 * time.Second):
			f.t.Fatal("no job sent the letter")
		}
	}
}

func TestLettersWaitForAProcessThatHasAServer(t *testing.T) {
	t.Parallel()
	f := setup(t, "")
	f.work()
	early := f.try(to("jana@web.example"))
	assert.False(t, f.CanSend())
	assert.Equal(t, mail.Waiting, early.State)
	assert.Zero(t, early.Attempts)

	f.clock.Advance(30 * 24 * time.Hour)
	finished := f.with(server(t, mailtest.New(t).URL())).work()
	f.awaitSent(early.ID, finished)
	f.awaitSent(f.queue(to("petr@web.example")), finished)
}

func TestTheTickSendsALetterThatHasNoJob(t *testing.T) {
	t.Parallel()
	f := setup(t, mailtest.New(t).URL())
	id := f.queue(to("jana@web.example"))
	_, err := f.config.Pool.Exec(t.Context(), "DELETE FROM river_job")
	require.NoError(t, err)
	f.awaitSent(id, f.work())
}
