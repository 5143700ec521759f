package mail_test

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jonboulle/clockwork"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type fixture struct {
	*mail.Outbox
	t      *testing.T
	config mail.Config
	clock  *clockwork.FakeClock
}

// setup makes an outbox that sends to url, or has no server if that is empty.
func setup(t *testing.T, url string) fixture {
	t.Helper()
	pool := pgtest.New(t)
	queue, err := river.NewClient(riverpgxv5.New(pool), &river.Config{})
	require.NoError(t, err)
	clock := clockwork.NewFakeClockAt(time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))
	f := fixture{t: t, clock: clock, config: mail.Config{Pool: pool, Clock: clock, Queue: queue}}
	return f.with(server(t, url))
}

func server(t *testing.T, url string) mail.Server {
	t.Helper()
	s, err := mail.ParseServer(url, "Český webový archiv <archiv@knihovna.example>")
	require.NoError(t, err)
	return s
}

// with is another process on the same database.
func (f fixture) with(s mail.Server) fixture {
	f.config.Server = s
	f.Outbox = mail.New(f.config)
	return f
}

func (f fixture) commit(do func(pgx.Tx) error) {
	f.t.Helper()
	require.NoError(f.t, pgx.BeginFunc(f.t.Context(), f.config.Pool, do))
}

func (f fixture) queue(m mail.Message) (id int64) {
	f.t.Helper()
	f.commit(func(tx pgx.Tx) (err error) {
		id, err = f.Queue(f.t.Context(), tx, m)
		return err
	})
	return id
}

func (f fixture) retry(id int64) {
	f.t.Helper()
	f.commit(func(tx pgx.Tx) error { return f.Retry(f.t.Context(), tx, id) })
}

func (f fixture) send() {
	f.t.Helper()
	require.NoError(f.t, f.SendDue(f.t.Context()))
}

// try queues a letter, sends what is due, and says what became of the letter.
func (f fixture) try(m mail.Message) mail.Letter {
	f.t.Helper()
	id := f.queue(m)
	f.send()
	return f.letter(id)
}

func (f fixture) letter(id int64) mail.Letter {
	f.t.Helper()
	letter, err := f.Letter(f.t.Context(), id)
	require.NoError(f.t, err)
	return letter
}

func (f fixture) counts() map[mail.State]int64 {
	f.t.Helper()
	counts, err := f.Counts(f.t.Context())
	require.NoError(f.t, err)
	return counts
}

func to(email string) mail.Message {
	return mail.Message{To: mail.Address{Email: email}, Subject: "Smlouva", Body: "Dobrý den\n"}
}
