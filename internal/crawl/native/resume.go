package native

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/links"
)

// begin starts the job's seeds, or takes them up from its checkpoint and journal.
func (s *schedule) begin(ctx context.Context, job crawl.Job) error {
	// The first format has no journal, so such a job starts again. Its stored files stay.
	f, resumed := s.frontier, len(job.Checkpoint) > 0 && job.Checkpoint[0] != 1
	if resumed {
		if err := f.restore(job); err != nil {
			return err
		}
	}
	for i, seed := range f.seeds {
		seed.drop(job.Dropped[i])
		if !resumed && !seed.isFinished() {
			seed.sow()
		}
	}
	if resumed && slices.ContainsFunc(f.seeds, func(s *seed) bool { return !s.isFinished() }) {
		if err := s.replay(ctx, job.Journal); err != nil {
			return fmt.Errorf("read the journal: %w", err)
		}
	}
	for _, seed := range f.seeds {
		if !seed.isFinished() {
			s.unfinished++
			s.change(seed, seed.advance)
		}
	}
	return f.err()
}

// sow opens the seed itself, or else what a patch wants.
func (s *seed) sow() {
	u := s.Result.Seed
	if len(s.settings.Patch) == 0 {
		s.add(&task{seed: s, url: u, key: s.keyOf(fingerprintOf(u)), role: roleSeed})
	}
	for _, wanted := range s.settings.Patch {
		page := &task{seed: s, url: cmp.Or(wanted.Via, u)}
		if wanted.Link {
			s.add(page.next(wanted.URL, roleLink, stepLink))
		} else {
			s.embed(page, link{url: wanted.URL, kind: links.Embed})
		}
	}
}

func (f *frontier) restore(job crawl.Job) error {
	saved, err := readCheckpoint(job)
	if err != nil {
		return err
	}
	f.journal.entries = saved.Entries
	for i, s := range f.seeds {
		if s.progress = saved.Seeds[i].progress; s.isFinished() {
			continue
		}
		if err := s.watch.UnmarshalBinary(saved.Seeds[i].Watch); err != nil {
			return fmt.Errorf("read the checkpoint: %w", err)
		}
	}
	return nil
}

// drop ends a seed for a reason from outside, or because a rule excludes it.
func (s *seed) drop(stop crawl.Stop) {
	if s.isFinished() {
		return
	}
	if stop != "" {
		s.finish(stop)
	} else if rule := s.policy.exclude.Match(s.Result.Seed); rule != "" {
		s.Result.Detail = "the rule " + rule
		s.finish(crawl.Excluded)
	}
}

// replay learns each address's last state, and then queues what is not closed.
func (s *schedule) replay(ctx context.Context, journal io.Reader) error {
	f := s.frontier
	added := f.queue()
	err := readJournal(journal, f.journal.entries, func(kind byte, content []byte) {
		if kind == entryClosed {
			f.set(binary.BigEndian.Uint64(content), closed)
		} else if t, err := decodeTask(content, f.seeds); err != nil {
			f.fault = err
		} else if !t.seed.isFinished() && f.state(t.key) < t.firstState() {
			f.set(t.key, t.firstState())
			added.Push(content)
		}
	})
	for t := added.pop(); t != nil && err == nil; t = added.pop() {
		if f.state(t.key) == t.firstState() {
			t.seed.requeue(t)
			s.takeFresh()
		}
		err = ctx.Err()
	}
	return cmp.Or(err, f.err())
}

func (t *task) firstState() state {
	if t.is(postponed) {
		return waiting
	}
	return opened
}

func (s *seed) requeue(t *task) {
	switch {
	case t.url.IsZero() || s.excludes(t.url):
		if t.role == roleSeed {
			s.judge(crawl.Excluded, "redirects to "+t.url.String())
		}
		// Should the rule be withdrawn, a later resume finds the task again.
		s.frontier.set(t.key, closed)
	case t.is(postponed):
		s.wait(t)
	default:
		s.start(t)
	}
}
