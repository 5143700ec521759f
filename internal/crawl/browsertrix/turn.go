package browsertrix

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/system/spool"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// longestTurn is how often the crawler is stopped, since only then are its files closed.
	longestTurn = 30 * time.Minute
	maxCrashes  = 3
)

// turn is one start of the crawler.
type turn struct {
	*run
	seed     weburl.Scope
	settings crawl.Settings
	excluded crawl.Rules
	output   *output
	gate     *outside.Gate
	log      account
	// expected is the seed, or the address to which it has redirected.
	expected weburl.URL
	// notes are records that say which page embeds what, as the other engines write them.
	notes *spool.Spool
	// stopped says that we stopped it, and limit at which limit, if any.
	stopped bool
	limit   crawl.Stop
}

// turn ends when told is done, at the latest.
func (r *run) turn(ctx, told context.Context) error {
	seed := r.job.Seeds[r.state.Seed]
	dir, err := os.MkdirTemp(r.ledger.Dir.Path, "browsertrix")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // The next sweep tries again.
	t := &turn{
		run: r, seed: seed, settings: r.job.Settings.For(seed.URL), expected: seed.URL,
		output: newOutput(dir, r.job.Profile.Serves(seed.URL)),
		gate:   &outside.Gate{Guard: r.config.Guard}, notes: spool.New(dir),
	}
	t.excluded, _ = crawl.ParseRules(t.settings.Exclude) // Check has read them.
	defer t.notes.Discard()
	before := r.ledger.Result(r.state.Seed).Documents
	code, err := t.crawl(ctx, told, dir)
	if err != nil {
		return err
	}
	files, err := t.gather()
	if err != nil {
		return err
	}
	if len(files) > 0 && r.ledger.Result(r.state.Seed).Documents > before {
		r.state.Crashes = 0
	}
	failure := t.judge(code)
	if failure != nil && len(files) == 0 {
		return failure
	}
	return cmp.Or(r.ledger.Keep(ctx, r.state, files...), failure)
}

func (t *turn) crawl(ctx, told context.Context, dir string) (code int, _ error) {
	command, clock := t.config.Command, t.config.Clock
	proxy, address, err := command.startProxy(ctx, t.gate.Dial)
	if err != nil {
		return 0, err
	}
	defer proxy.Stop()
	c := translate(t.job, t.seed, t.config.UserAgent)
	c.ProxyServer, c.State = address, t.state.Saved
	if err := c.write(t.job, t.seed, dir, command.inside(dir)); err != nil {
		return 0, err
	}
	defer command.remove(ctx, t.state.Container)
	start, before := clock.Now(), t.state.Elapsed
	page := time.Duration(c.PageLoadTimeout+c.BehaviorTimeout+c.PageExtraDelay) * time.Second
	process := command.fill(ctx, dir, t.state.Container, proxy.Address().Port())
	return follow(process, &t.log, clock, silence+page, func() bool {
		_ = t.output.follow(t.note) // gather meets an error again.
		_, queued := t.log.progress()
		t.ledger.Report(ctx, queued, t.state.Seed)
		t.state.Elapsed = before + clock.Since(start)
		t.limit = t.limitReached()
		t.stopped = t.stopped || t.limit != "" || told.Err() != nil || clock.Since(start) >= longestTurn
		return t.stopped
	})
}

// limitReached is for what the crawler cannot count. The pages that are open still come in.
func (t *turn) limitReached() crawl.Stop {
	switch s, r := t.settings, t.ledger.Result(t.state.Seed); {
	case r.Documents >= s.MaxDocuments:
		return crawl.DocumentLimit
	case s.MaxBytes > 0 && r.Bytes >= s.MaxBytes:
		return crawl.ByteLimit
	case s.MaxTime > 0 && t.state.Elapsed >= s.MaxTime && r.Documents > 0:
		return crawl.TimeLimit
	}
	return ""
}

// judge ends the seed, lets it go on, or gives the job's error.
func (t *turn) judge(code int) error {
	stop, ends := stopOf(code)
	switch {
	case code == exitDone && t.log.atLimit:
		t.ledger.End(t.state.Seed, crawl.DocumentLimit, "")
	// It also exits as done if it is told to stop at its last page.
	case ends:
		t.ledger.End(t.state.Seed, stop, "")
	case t.limit != "":
		t.ledger.End(t.state.Seed, t.limit, "")
	case t.stopped:
	case code == exitCrashed && t.state.Crashes < maxCrashes:
		t.state.Crashes++
	default:
		return errExit(code, t.output.secrets.Text(t.log.trouble))
	}
	return nil
}
