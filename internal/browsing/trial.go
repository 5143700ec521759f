package browsing

import (
	"cmp"
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Trial is what a behaviour did on a page.
type Trial struct {
	crawl.Sight
	// Gained are the links, and Fetched the requests, that the page had only with the behaviour.
	Gained, Fetched []weburl.URL
	// Fault is why the page could not be shown to its end, or empty.
	Fault string
}

// Try shows a page without a behaviour as it is typed, and with it. It stores nothing.
func (d *Desk) Try(
	ctx context.Context, by accounts.User, old Behaviour, in BehaviourDetails,
) (t Trial, err error) {
	defer fault.Wrap(&err, "try behaviour %q", in.Name)
	in.Name = cmp.Or(in.Name, "?")
	b, problems := in.read(old)
	page := b.Scope
	if in.Page != "" {
		if page, _ = problems.Scope("page", in.Page, weburl.Page); !b.Scope.Covers(page.URL) {
			problems.Add("page", "outside_behaviour")
		}
	}
	if err := cmp.Or(by.May(old.Kind.Needs()), problems.Err()); err != nil {
		return t, err
	}
	job, err := d.trialJob(ctx, in.Profile)
	if err != nil {
		return t, err
	}
	if err := d.trials.Acquire(ctx, 1); err != nil {
		return t, err
	}
	defer d.trials.Release(1)
	return d.compare(ctx, page.URL, job, b.Behaviour)
}

func (d *Desk) trialJob(ctx context.Context, profileID int64) (job crawl.Job, err error) {
	var content *crawl.Profile
	if profileID != 0 {
		p, err := d.Profile(ctx, profileID)
		if err == nil {
			content, _, err = d.open(ctx, p)
		}
		if err != nil {
			return job, err
		}
	}
	job, err = d.job(ctx, content)
	// A banner would be in the way in a crawl no more than here.
	job.Settings.Without = crawl.BuiltIns()[1:]
	return job, err
}

func (d *Desk) compare(
	ctx context.Context, u weburl.URL, job crawl.Job, b crawl.Behaviour,
) (t Trial, _ error) {
	plain, err := d.config.Crawler.View(ctx, u, job)
	if t.Sight = plain; err == nil {
		job.Behaviours = []crawl.Behaviour{b}
		t.Sight, err = d.config.Crawler.View(ctx, u, job)
	}
	if isOurFault(err) {
		return t, noBrowser(err)
	} else if err != nil {
		t.Fault = err.Error()
	}
	addresses := func(list []links.Link) []weburl.URL {
		return postgres.Map(list, func(l links.Link) weburl.URL { return l.URL })
	}
	t.Gained = beyond(addresses(t.Links), addresses(plain.Links))
	t.Fetched, t.State = beyond(t.Loaded, plain.Loaded), crawl.State{}
	return t, nil
}

func beyond(all, known []weburl.URL) (rest []weburl.URL) {
	seen := map[weburl.URL]bool{}
	for i, u := range slices.Concat(known, all) {
		// Whether a browser gets to asking for the icon is chance.
		if i >= len(known) && !seen[u] && u.Path() != "/favicon.ico" {
			rest = append(rest, u)
		}
		seen[u] = true
	}
	return rest
}
