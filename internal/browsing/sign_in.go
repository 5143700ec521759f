package browsing

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/fault"
)

// SignIn opens a remote browser with a profile's state, at the page of its check.
func (d *Desk) SignIn(ctx context.Context, by accounts.User, p Profile) (_ *Remote, err error) {
	defer fault.Wrap(&err, "open a browser for profile %q", p.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return nil, err
	}
	if p.Engine != crawl.Browser {
		return nil, fault.ErrNotFound
	}
	for _, open := range d.Remotes(by) {
		if open.ProfileID == p.ID {
			return open, nil
		}
	}
	// One that was sealed under a lost key is renewed from nothing.
	content, _, _ := d.open(ctx, p)
	job, err := d.job(ctx, content)
	if err != nil {
		return nil, err
	}
	r := &Remote{URL: p.CheckURL, ProfileID: p.ID}
	err = d.Host(ctx, by, r, func(ctx context.Context, person native.Attend) error {
		return d.config.Crawler.Attend(ctx, p.CheckURL, job, person)
	})
	if err != nil {
		return nil, err
	}
	err = pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		return d.note(ctx, tx, by.Actor(), "profile.open", p.Object(), p.Name)
	})
	if err != nil {
		r.Close() // Else the next try would get it, and leave no entry in the history.
		return nil, err
	}
	return r, nil
}

// Keep saves a remote browser's state in its profile, and closes the browser. That stays
// open if the state fails the profile's check.
func (d *Desk) Keep(ctx context.Context, by accounts.User, r *Remote) (err error) {
	defer fault.Wrap(&err, "save profile %d", r.ProfileID)
	p, err := d.Profile(ctx, r.ProfileID)
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return err
	}
	state, err := r.session.State()
	if err != nil {
		return noBrowser(err)
	}
	content := &crawl.Profile{Sites: p.Sites, State: state.Bound(p.Sites)}
	if err := d.store(ctx, by, p, content); err != nil {
		return err
	}
	r.Close()
	return nil
}
