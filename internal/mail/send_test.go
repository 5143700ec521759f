package mail_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
)

// at starts a server that calls do before it answers one command.
func at(t *testing.T, command string, do func(*smtp.Conn) error) *mailtest.Server {
	t.Helper()
	return mailtest.Start(t, mailtest.Options{Before: func(c string, conn *smtp.Conn) error {
		if c != command {
			return nil
		}
		return do(conn)
	}})
}

func TestADeferredLetterBacksOffAndIsGivenUpAfterDays(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	post.Defer(true)
	f := setup(t, post.URL())
	letter := f.try(to("jana@web.example"))
	assert.Equal(t, "name the recipient: 451 4.3.0 Try again later", letter.Trouble)
	var minutes []float64
	for letter.State == mail.Retrying {
		pause := letter.NextTryAt.Sub(f.clock.Now())
		minutes = append(minutes, pause.Minutes())
		f.clock.Advance(pause - time.Second)
		f.send()
		require.Equal(t, letter, f.letter(letter.ID), "tried too early")
		f.clock.Advance(time.Second)
		f.send()
		letter = f.letter(letter.ID)
	}
	assert.Equal(t, []float64{1, 5, 15, 30, 60, 120, 240, 360, 360}, minutes[:9])
	assert.Equal(t, mail.Failed, letter.State)
	assert.Equal(t, 103*time.Hour+51*time.Minute, f.clock.Since(letter.QueuedAt))

	post.Defer(false)
	f.retry(letter.ID)
	f.send()
	assert.Len(t, post.Received(), 1)
}

func TestWorkersAtOnceSendEachLetterOnce(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	f := setup(t, post.URL())
	for i := range 30 {
		f.queue(to(fmt.Sprintf("reader%d@web.example", i)))
	}
	var workers sync.WaitGroup
	for range 5 {
		workers.Go(func() { assert.NoError(t, f.SendDue(t.Context())) })
	}
	workers.Wait()
	ids := map[string]bool{}
	for _, got := range post.Received() {
		ids[got.Header.Get("Message-ID")] = true
	}
	assert.Len(t, post.Received(), 30)
	assert.Len(t, ids, 30)
}

func TestAStopWhileTheServerIsAcceptingStillMarksTheLetterSent(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	f := setup(t, at(t, "DATA", func(*smtp.Conn) error { stop(); return nil }).URL())
	f.queue(to("jana@web.example"))
	f.queue(to("petr@web.example"))
	assert.ErrorIs(t, f.SendDue(ctx), context.Canceled)
	assert.Equal(t, map[mail.State]int64{mail.Sent: 1, mail.Waiting: 1}, f.counts())
}

func TestAStopBeforeTheLetterIsWrittenIsNoAttempt(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	f := setup(t, at(t, "RCPT", func(*smtp.Conn) error {
		stop()
		<-t.Context().Done()
		return nil
	}).URL())
	before := f.letter(f.queue(to("jana@web.example")))
	assert.ErrorIs(t, f.SendDue(ctx), context.Canceled)
	assert.Equal(t, before, f.letter(before.ID))
}

func TestAServerThatHangsUpAfterAcceptingHasTheLetter(t *testing.T) {
	t.Parallel()
	f := setup(t, at(t, "DATA", func(conn *smtp.Conn) error {
		fmt.Fprint(conn.Conn(), "250 Queued\r\n")
		return conn.Conn().Close()
	}).URL())
	assert.Equal(t, mail.Sent, f.try(to("jana@web.example")).State)
}

func TestALetterWhoseAnswerWasLostGoesAgainUnderTheSameMessageID(t *testing.T) {
	t.Parallel()
	var once sync.Once
	post := at(t, "DATA", func(conn *smtp.Conn) (err error) {
		once.Do(func() { err = conn.Conn().Close() })
		return err
	})
	f := setup(t, post.URL())
	letter := f.try(to("jana@web.example"))
	assert.Equal(t, "hand the letter over: the server hung up", letter.Trouble)
	f.clock.Advance(time.Minute)
	f.send()
	got := post.Received()
	require.Len(t, got, 2)
	assert.Regexp(t, `^<[-0-9a-f]{36}@knihovna\.example>$`, got[0].Header.Get("Message-ID"))
	assert.Equal(t, got[0].Header.Get("Message-ID"), got[1].Header.Get("Message-ID"))
}
