package browsertrix

import (
	"cmp"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

func (t *turn) note(c capture) {
	if c.isView {
		t.ledger.Shown(t.state.Seed)
		return
	}
	u, _ := weburl.Parse(c.URL)
	if c.Why == outside.WhyLink && u == t.expected {
		c.Why = outside.WhySeed
		t.expected, _ = u.Resolve(cmp.Or(c.location, "about:"))
	}
	c.URL, c.Via = t.output.secrets.Text(c.URL), t.output.secrets.Text(c.Via)
	if via, _ := weburl.Parse(c.Via); c.Why == outside.WhyEmbed && !u.SharesHost(via) {
		_ = new(warc.Encoder).WriteMetadata(t.notes, c.URL, c.At, // gather asks the spool.
			warc.Field{Name: "via", Value: c.Via}, warc.Field{Name: "hopsFromSeed", Value: "E"})
	}
	t.ledger.Tried(t.state.Seed, c.Line)
}

// gather takes in all that the crawler has left.
func (t *turn) gather() (files []string, _ error) {
	if err := cmp.Or(t.output.follow(t.note), t.notes.Err()); err != nil {
		return nil, err
	}
	t.noteMisses()
	for _, path := range slices.Sorted(maps.Keys(t.output.read)) {
		if t.output.read[path] == 0 {
			continue
		}
		files = append(files, t.ledger.NewFile(".warc.gz"))
		if err := t.output.take(path, files[len(files)-1]); err != nil {
			return nil, err
		}
	}
	saved, err := t.output.savedState()
	if saved != nil {
		t.state.Saved = saved
	}
	if err != nil || t.notes.Size() == 0 {
		return files, err
	}
	path := t.ledger.NewFile(".warc.gz")
	return append(files, path), outside.WriteFile(path, func(w io.Writer) error {
		err := warc.WriteInfo(w, filepath.Base(path), t.config.Clock.Now())
		_, failure := io.Copy(w, t.notes.Reader())
		return cmp.Or(err, failure)
	})
}

func (t *turn) noteMisses() {
	line := func(address string) crawl.Line {
		l := crawl.Line{
			At: t.config.Clock.Now(), URL: t.output.secrets.Text(address), Why: outside.WhyLink,
		}
		if address == t.seed.URL.String() || address == t.expected.String() {
			l.Why = outside.WhySeed
		}
		return l
	}
	for _, failure := range t.log.failed {
		l := line(failure[0])
		l.Note = t.output.secrets.Text(failure[1])
		t.gate.Explain(&l)
		t.ledger.Tried(t.state.Seed, l)
	}
	t.output.skipped(func(address, reason string) {
		switch l := line(address); reason {
		case "robotsTxt":
			l.Status, l.Note = string(crawl.CauseRobots), crawl.RobotsNote
			t.ledger.Tried(t.state.Seed, l)
		case "pageLimit":
			t.ledger.Left(t.state.Seed, l.URL, crawl.DocumentLimit)
		case "outOfScope": // The crawler says so of a link beyond its depth too.
			if u, _ := weburl.Parse(address); t.seed.Around().Covers(u) && t.excluded.Match(u) == "" {
				t.ledger.Left(t.state.Seed, l.URL, crawl.HopLimit)
			}
		}
	})
}
