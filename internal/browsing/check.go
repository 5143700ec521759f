package browsing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/browsing/db"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// How long a check holds: of a profile that works, and of one that does not.
const goodFor, badFor = 6 * time.Hour, 15 * time.Minute

// try shows the check's page, and leaves in content what the site has renewed. An error
// says nothing of the profile.
func (d *Desk) try(
	ctx context.Context, p Profile, content *crawl.Profile,
) (_ State, detail string, _ error) {
	job, err := d.job(ctx, content)
	if err != nil {
		return "", "", err
	}
	job.Settings.Without = crawl.BuiltIns() // The profile must do it all by itself.
	var viewer crawl.Viewer = d.config.Crawler
	if p.Engine == crawl.Browsertrix {
		viewer = d.config.Browsertrix
	}
	sight, err := viewer.View(ctx, p.CheckURL, job)
	plain := func(text string) string {
		return strings.Join(strings.Fields(postgres.SearchText(text)), " ")
	}
	switch {
	case ctx.Err() != nil || isOurFault(err):
		return "", "", cmp.Or(ctx.Err(), err)
	case err != nil:
		return Unreachable, crawl.Printable(scrub.Of(content.State).Text(err.Error())), nil
	case !strings.Contains(plain(sight.Text), plain(p.CheckText)):
		return Expired, "", nil
	}
	content.State = sight.State
	return Good, "", nil
}

// check tries a stored profile, and asks for one that has just stopped working to be renewed.
func (d *Desk) check(ctx context.Context, p Profile) (*crawl.Profile, State, error) {
	content, tried, err := d.open(ctx, p)
	if err != nil || tried == nil {
		return nil, Empty, err
	}
	if p.State, p.Detail, err = d.try(ctx, p, content); err != nil {
		return nil, "", err
	}
	sealed := tried
	if p.State == Good && p.Engine == crawl.Browser {
		if sealed, err = d.seal(p, content); err != nil {
			return nil, "", err
		}
	}
	return content, p.State, pgx.BeginFunc(ctx, d.config.Pool, func(tx pgx.Tx) error {
		before, err := db.New(tx).NoteCheck(ctx, db.NoteCheckParams{
			ID: p.ID, Now: d.config.Clock.Now(), State: string(p.State), Detail: p.Detail,
			Sealed: sealed, Tried: tried,
		})
		if errors.Is(err, pgx.ErrNoRows) || err == nil && State(before) == p.State {
			return nil
		} else if err != nil {
			return err
		}
		return d.noteState(ctx, tx, p)
	})
}

func (d *Desk) noteState(ctx context.Context, tx pgx.Tx, p Profile) error {
	system := audit.Actor{Name: audit.System}
	err := d.note(ctx, tx, system, "profile."+string(p.State), p.Object(), p.Name)
	if err != nil || p.State == Good {
		return err
	}
	return d.above.Expired(ctx, tx, p)
}

// Check tries a profile now, for a person.
func (d *Desk) Check(ctx context.Context, by accounts.User, p Profile) (err error) {
	defer fault.Wrap(&err, "check profile %q", p.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	if _, _, err = d.check(ctx, p); isOurFault(err) {
		return noBrowser(err)
	}
	return err
}

// CheckDue tries each profile whose last check is old.
func (d *Desk) CheckDue(ctx context.Context) (err error) {
	defer fault.Wrap(&err, "check profiles")
	now := d.config.Clock.Now()
	ids, err := db.New(d.config.Pool).ProfilesToCheck(ctx, db.ProfilesToCheckParams{
		Good: now.Add(-goodFor), Bad: now.Add(-badFor),
	})
	for _, id := range ids {
		p, failure := d.Profile(ctx, id)
		if failure == nil {
			_, _, failure = d.check(ctx, p)
		}
		err = errors.Join(err, failure)
	}
	return err
}

// ProfileFor gives a job its profile, just checked, or nil if none of its seeds is on the
// profile's sites. The error is crawl.NotNow for one that does not work.
func (d *Desk) ProfileFor(
	ctx context.Context, id int64, seeds []weburl.Scope,
) (content *crawl.Profile, err error) {
	p, err := d.Profile(ctx, id)
	if err != nil || !slices.ContainsFunc(seeds, func(s weburl.Scope) bool {
		return slices.Contains(p.Sites, s.URL.Site())
	}) {
		return nil, err
	}
	if p.State == Good {
		content, p.State, err = d.check(ctx, p)
	}
	switch {
	case errors.Is(err, browser.ErrStart):
		return nil, crawl.NotNow{Reason: crawl.EngineMissing, Detail: err.Error()}
	case err != nil:
		return nil, err
	case p.State != Good:
		return nil, crawl.NotNow{Reason: crawl.ProfileExpired, Detail: p.Name}
	}
	content.State = content.State.Bound(p.Sites)
	return content, nil
}
