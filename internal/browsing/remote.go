package browsing

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxRemotes = 4
	// RemoteIdle is how long a remote browser lasts without input, and remoteLife in all.
	RemoteIdle = 15 * time.Minute
	remoteLife = 4 * time.Hour
)

// Remote is a browser on this server that one person works from the staff site.
type Remote struct {
	Token string
	URL   weburl.URL
	// It is for either a profile or a recording.
	ProfileID, RunID int64

	user int64
	// started says that a person can work it. Before that it has no session and no timer.
	started atomic.Bool
	session *browser.Session
	idle    clockwork.Timer
	// finish ends the person's part, and ended is closed when all is put away.
	finish context.CancelFunc
	ended  chan struct{}
}

// remotes are this process's, with those that are still starting.
type remotes struct {
	mu   sync.Mutex
	list []*Remote
}

func (rs *remotes) add(r *Remote) (fits bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if len(rs.list) >= maxRemotes {
		return false
	}
	rs.list = append(rs.list, r)
	return true
}

func (rs *remotes) remove(r *Remote) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.list = slices.DeleteFunc(rs.list, func(other *Remote) bool { return other == r })
}

func (rs *remotes) all() []*Remote {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return slices.Clone(rs.list)
}

// Host has run start a browser, and returns when a person can work it. Run goes on until they
// have finished. If it ends before that, its error is Host's.
func (d *Desk) Host(
	ctx context.Context, by accounts.User, r *Remote, run func(context.Context, native.Attend) error,
) error {
	ctx = context.WithoutCancel(ctx) // The browser outlives the request that opens it.
	wanted, finish := context.WithCancel(ctx)
	r.Token, r.user, r.finish, r.ended = rand.Text(), by.ID, finish, make(chan struct{})
	if !d.remotes.add(r) {
		finish()
		return fault.Field(fault.Whole, "too_many_browsers", maxRemotes)
	}
	started := make(chan error, 2)
	go func() {
		defer close(r.ended)
		defer d.remotes.remove(r)
		err := run(ctx, func(ctx context.Context, s *browser.Session) {
			defer context.AfterFunc(ctx, finish)()
			d.attend(wanted, r, s, started)
		})
		if started <- cmp.Or(err, browser.ErrClosed); err != nil && r.started.Load() {
			d.config.Log.ErrorContext(ctx, "a remote browser broke down", "error", err)
		}
	}()
	err := <-started
	if isOurFault(err) {
		return noBrowser(err)
	}
	return err
}

func (d *Desk) attend(ctx context.Context, r *Remote, s *browser.Session, started chan<- error) {
	r.session, r.idle = s, d.config.Clock.AfterFunc(RemoteIdle, r.finish)
	defer r.idle.Stop()
	defer d.config.Clock.AfterFunc(remoteLife, r.finish).Stop()
	r.started.Store(true)
	started <- nil
	select {
	case <-ctx.Done():
	case <-s.Done():
	}
}

// Remotes lists those that a user has open.
func (d *Desk) Remotes(by accounts.User) []*Remote {
	return slices.DeleteFunc(d.remotes.all(), func(r *Remote) bool {
		return r.user != by.ID || !r.started.Load()
	})
}

// Remote finds a user's own.
func (d *Desk) Remote(by accounts.User, token string) (*Remote, error) {
	return postgres.One(slices.DeleteFunc(d.Remotes(by), func(r *Remote) bool {
		return r.Token != token
	}), by.May(accounts.Harvest))
}

// CloseRemotes ends them all, also any that starts meanwhile, and returns when each recording
// is stored.
func (d *Desk) CloseRemotes() {
	for open := d.remotes.all(); len(open) > 0; open = d.remotes.all() {
		for _, r := range open {
			r.finish()
		}
		<-open[0].ended
	}
}

// Frame waits for a picture after the one of that number, or for the end of ctx.
func (r *Remote) Frame(ctx context.Context, after int) (browser.Frame, error) {
	frame, err := r.session.Frame(ctx, after)
	if err != nil {
		return frame, fault.ErrNotFound
	}
	return frame, nil
}

// Act passes on what the person does.
func (r *Remote) Act(inputs []browser.Input) error {
	if r.idle.Reset(RemoteIdle); r.session.Act(inputs) != nil {
		return fault.ErrNotFound
	}
	return nil
}

// Close returns when the browser is gone, and what it has recorded is stored.
func (r *Remote) Close() {
	r.finish()
	<-r.ended
}
