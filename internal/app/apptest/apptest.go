// Package apptest gives a test the whole program on a database of its own,
// with a clock that the test moves and shortcuts through the desks.
package apptest

import (
	"context"
	"crypto/rand"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// Password is that of every user that User makes.
const Password = "four plain words"

// Env is one test's program.
type Env struct {
	*app.App
	Config app.Config
	// Clock starts at noon on 15 June 2026, in Prague.
	Clock *clockwork.FakeClock
	// Admin may do everything, and has no row in the database.
	Admin accounts.User
	t     *testing.T
}

// New makes the program. The package's TestMain must call pgtest.Main.
func New(t *testing.T, changes ...func(*app.Config)) *Env {
	t.Helper()
	prague, err := time.LoadLocation("Europe/Prague")
	require.NoError(t, err)
	loopback, err := reach.Parse([]string{"127.0.0.0/8"})
	require.NoError(t, err)
	dir := t.TempDir()
	e := &Env{Admin: accounts.CommandLine(), t: t}
	e.Clock = clockwork.NewFakeClockAt(time.Date(2026, time.June, 15, 12, 0, 0, 0, prague))
	e.Config = app.Config{
		Pool: pgtest.New(t), DataDir: dir, Store: filepath.Join(dir, "files"),
		Clock:        calendar.Clock{Clock: e.Clock, Zone: prague},
		EngineConfig: app.EngineConfig{Guard: loopback},
		Log: slog.New(
			slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	for _, change := range changes {
		change(&e.Config)
	}
	e.App, err = app.New(e.Config)
	require.NoError(t, err)
	return e
}

// User adds an account with these roles.
func (e *Env) User(roles ...accounts.Role) accounts.User {
	e.t.Helper()
	details := accounts.Details{Name: string(roles[0]) + "-" + rand.Text()[:6], Roles: roles}
	u, err := e.Accounts.Add(e.t.Context(), e.Admin, details, Password)
	require.NoError(e.t, err)
	return u
}

// Token makes a token for the API, which acts as the user.
func (e *Env) Token(u accounts.User) string {
	e.t.Helper()
	details := accounts.TokenDetails{Name: "test"}
	token, err := e.Accounts.CreateToken(e.t.Context(), e.Admin, u.ID, details)
	require.NoError(e.t, err)
	return token.Secret
}

// StartWorkers runs River until stop is called or the test ends.
func (e *Env) StartWorkers() (stop func()) {
	return e.background(func(ctx context.Context) error { return e.Work(ctx, 2) })
}

func (e *Env) background(run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		assert.NoError(e.t, run(ctx))
	}()
	stop = func() {
		cancel()
		<-ended
	}
	e.t.Cleanup(stop)
	return stop
}

// Await polls until the condition holds. The limit only ends a test that hangs.
func Await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, 2*time.Minute, 10*time.Millisecond, what)
}

// Entries gives an object's history, newest first.
func (e *Env) Entries(o audit.Object) []audit.Entry {
	e.t.Helper()
	page, err := e.History.Of(e.t.Context(), o, 0)
	require.NoError(e.t, err)
	return page.Items
}

// Problems gives the code of each field's problem, and fails on any other error.
func Problems(t *testing.T, err error) map[string]string {
	t.Helper()
	var invalid fault.Invalid
	require.ErrorAs(t, err, &invalid)
	codes := map[string]string{}
	for field, problem := range invalid {
		codes[field] = problem.Code
	}
	return codes
}
