package harvests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Take is the form that starts a recording.
type Take struct {
	URL string `form:"url"`
	// Profile may be 0.
	Profile int64 `form:"profile"`
}

// recorder is the backend of one recording.
type recorder struct {
	*native.Crawler
	person native.Attend
}

func (r recorder) Run(ctx context.Context, job crawl.Job, sink crawl.Sink) error {
	return r.Record(ctx, job, sink, r.person)
}

// Record opens a remote browser, and archives what it loads as a run. Each site's
// recordings are the runs of one harvest.
func (d *Desk) Record(
	ctx context.Context, by accounts.User, in Take,
) (_ *browsing.Remote, err error) {
	defer fault.Wrap(&err, "start a recording")
	if err := by.May(accounts.Harvest); err != nil {
		return nil, err
	}
	u, policy, err := d.readTake(ctx, in)
	if err != nil {
		return nil, err
	}
	run, err := d.startRecording(ctx, by, u, policy)
	if err != nil {
		return nil, err
	}
	remote := &browsing.Remote{URL: u, RunID: run.ID}
	err = d.browsing.Host(ctx, by, remote, func(ctx context.Context, person native.Attend) error {
		own := *d
		own.backends = map[crawl.Engine]crawl.Backend{crawl.Hand: recorder{d.crawler, person}}
		a, err := own.work(ctx, jobID{run.ID, 1}, false)
		switch {
		case a.waits.Reason == crawl.ProfileExpired:
			return fault.Field("profile", "profile_expired")
		case a.waits.Reason != "":
			return a.waits
		case err == nil && !a.claimed:
			return fault.Field(fault.Whole, "cannot_record")
		}
		return err
	})
	if err != nil {
		return nil, cmp.Or(d.Cancel(context.WithoutCancel(ctx), by, run.ID), err)
	}
	return remote, nil
}

func (d *Desk) readTake(ctx context.Context, in Take) (weburl.URL, Policy, error) {
	problems := fault.Invalid{}
	page, ok := problems.Scope("url", in.URL, weburl.Page)
	p := Policy{Settings: crawl.DefaultSettings(), ProfileID: in.Profile}
	// Neither robots.txt nor a delay speaks to a person.
	p.Engine, p.Robots, p.Delay, p.MaxDocuments = crawl.Hand, crawl.Ignore, 0, 100_000
	suits, err := d.nameProfile(ctx, &p)
	if !suits {
		problems.Add("profile", "choose")
	} else if ok && in.Profile != 0 {
		profile, failure := d.browsing.Profile(ctx, in.Profile)
		if err = cmp.Or(err, failure); !slices.Contains(profile.Sites, page.URL.Site()) {
			problems.Add("profile", "profile_of_other_site")
		}
	}
	settings, failure := d.Settings(ctx)
	if ok && !judge(p, settings, page, page.URL).Taken {
		problems.Add("url", "never_crawled")
	}
	return page.URL, p, cmp.Or(err, failure, problems.Err())
}

func (d *Desk) startRecording(
	ctx context.Context, by accounts.User, u weburl.URL, p Policy,
) (run Run, _ error) {
	id, err := d.harvestOfRecordings(ctx, by, u)
	if err != nil {
		return run, err
	}
	owner, err := d.resources.Named(ctx, u.String())
	if errors.Is(err, fault.ErrNotFound) {
		owner, err = d.resources.Named(ctx, u.Home().String())
	}
	if err != nil && !errors.Is(err, fault.ErrNotFound) {
		return run, err
	}
	err = d.change(ctx, by, id, func(tx pgx.Tx, h Harvest) error {
		if err := d.refuseIfUnderWay(ctx, tx, h); err != nil {
			return err
		}
		h.Preset.Policy, h.Limits = p, crawl.Limits{}
		start := seed{u.String(), string(weburl.Page), u.Key(), u.Site(), owner.ID}
		run, err = d.freeze(ctx, tx, h, order{by: by.Actor(), purpose: Recording, seeds: []seed{start}})
		if err != nil {
			return err
		}
		// A person neither waits for a crawl of the site, nor holds one up.
		return db.New(tx).FreeSites(ctx, run.ID)
	})
	return run, err
}

func (d *Desk) harvestOfRecordings(
	ctx context.Context, by accounts.User, u weburl.URL,
) (int64, error) {
	settings, err := d.Settings(ctx)
	if err != nil {
		return 0, err
	}
	in := NewDefinition(Selective)
	in.Source = FromList
	in.Name = fmt.Sprintf("%.200s", d.say(settings.Lang, "recording.harvest", u.KeyHostName()))
	if h, err := d.Named(ctx, in.Name); !errors.Is(err, fault.ErrNotFound) {
		return h.ID, err
	}
	return d.Create(ctx, by, in, nil)
}
