package browsing

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"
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

	user    int64
	session *browser.Session
	idle    clockwork.Timer
	// finish ends the person's part, and ended is closed when all is put away.
	finish context.CancelFunc
	ended  chan struct{}
}

// remotes are this process's. A nil one is still starting.
type remotes struct {
	mu      sync.Mutex
	byToken map[string]*Remote
	running sync.WaitGroup
}

func (rs *remotes) set(token string, r *Remote) (fits bool) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.byToken == nil {
		rs.byToken = map[string]*Remote{}
	}
	if _, known := rs.byToken[token]; !known && len(rs.byToken) >= maxRemotes {
		return false
	}
	rs.byToken[token] = r
	return true
}

func (rs *remotes) remove(token string) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.byToken, token)
}

func (rs *remotes) all() []*Remote {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(rs.byToken)), func(r *Remote) bool {
		return r == nil
	})
}

// Host has run start a browser, and returns when a person can work it. Run goes on until they
// have finished. If it ends before that, its error is Host's.
func (d *Desk) Host(
	ctx context.Context, by accounts.User, r *Remote, run func(context.Context, native.Attend) error,
) error {
	r.Token, r.user, r.ended = rand.Text(), by.ID, make(chan struct{})
	if !d.remotes.set(r.Token, nil) {
		return fault.Field(fault.Whole, "too_many_browsers", maxRemotes)
	}
	started := make(chan error, 2)
	d.remotes.running.Go(func() {
		defer close(r.ended)
		defer d.remotes.remove(r.Token)
		err := run(context.WithoutCancel(ctx), func(ctx context.Context, s *browser.Session) {
			d.attend(ctx, r, s, started)
		})
		if started <- cmp.Or(err, browser.ErrClosed); err != nil && r.session != nil {
			d.config.Log.ErrorContext(ctx, "a remote browser broke down", "error", err)
		}
	})
	err := <-started
	if isOurFault(err) {
		return noBrowser(err)
	}
	return err
}

func (d *Desk) attend(ctx context.Context, r *Remote, s *browser.Session, started chan<- error) {
	ctx, r.finish = context.WithCancel(ctx)
	defer r.finish()
	r.session, r.idle = s, d.config.Clock.AfterFunc(RemoteIdle, r.finish)
	defer r.idle.Stop()
	defer d.config.Clock.AfterFunc(remoteLife, r.finish).Stop()
	d.remotes.set(r.Token, r)
	started <- nil
	select {
	case <-ctx.Done():
	case <-s.Done():
	}
}

// Remotes lists those that a user has open.
func (d *Desk) Remotes(by accounts.User) []*Remote {
	return slices.DeleteFunc(d.remotes.all(), func(r *Remote) bool { return r.user != by.ID })
}

// Remote finds a user's own.
func (d *Desk) Remote(by accounts.User, token string) (*Remote, error) {
	return postgres.One(slices.DeleteFunc(d.Remotes(by), func(r *Remote) bool {
		return r.Token != token
	}), by.May(accounts.Harvest))
}

// CloseRemotes ends them all, and returns when each recording is stored.
func (d *Desk) CloseRemotes() {
	for _, r := range d.remotes.all() {
		r.finish()
	}
	d.remotes.running.Wait()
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
