// Package outside holds what the adapters of other people's crawlers share: they turn an
// engine's account into the lines of our crawl log, and a Ledger makes results of those.
package outside

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// The kinds of entry in the journal. Each is the kind, a seed's place, and a line.
const (
	entryTried = "tried"
	entryLeft  = "left"
	entryEnded = "ended"
	entryShown = "shown"
)

// Ledger is a job's results, and what has happened since its last batch.
type Ledger struct {
	// Dir is the job's work folder.
	Dir   *crawl.WorkDir
	job   crawl.Job
	sink  crawl.Sink
	clock clockwork.Clock

	seeds        []*tally
	log, journal *spool.Spool
}

// Open takes a job up from its journal, reads its checkpoint into state, and ends the
// seeds that are dropped or excluded. The ledger must be closed.
func Open(c Config, job crawl.Job, sink crawl.Sink, state any) (*Ledger, error) {
	if err := job.Settings.Check(); err != nil {
		return nil, err
	}
	dir, err := crawl.OpenWorkDir(c.WorkDir, c.Clock.Now())
	if err != nil {
		return nil, err
	}
	l := &Ledger{Dir: dir, job: job, sink: sink, clock: c.Clock}
	l.log, l.journal = spool.New(dir.Path), spool.New(dir.Path)
	for _, scope := range job.Seeds {
		l.seeds = append(l.seeds, &tally{
			Result: crawl.Result{Seed: scope.URL}, scope: scope.Around(),
			taken: map[uint64]bool{}, left: map[uint64]crawl.Stop{},
		})
	}
	if len(job.Checkpoint) > 0 {
		if err := cmp.Or(json.Unmarshal(job.Checkpoint, state), l.replay()); err != nil {
			l.Close()
			return nil, fmt.Errorf("take the job up again: %w", err)
		}
	}
	l.drop()
	return l, nil
}

// Close removes the work folder.
func (l *Ledger) Close() {
	l.log.Discard()
	l.journal.Discard()
	l.Dir.Close(l.clock.Now())
}

func (l *Ledger) drop() {
	excluded, _ := crawl.ParseRules(l.job.Settings.Excluded()) // Check has read them.
	for i, s := range l.seeds {
		if stop := l.job.Dropped[i]; stop != "" {
			l.End(i, stop, "")
		} else if rule := excluded.Match(s.Seed); rule != "" {
			l.End(i, crawl.Excluded, "the rule "+rule)
		}
	}
}

func (l *Ledger) replay() error {
	if l.job.Journal == nil {
		return nil
	}
	entries := bufio.NewScanner(l.job.Journal)
	entries.Buffer(nil, 1<<20)
	for entries.Scan() {
		head, line, _ := strings.Cut(entries.Text(), "\t")
		var kind string
		var seed uint
		if _, err := fmt.Sscan(head, &kind, &seed); err != nil || seed >= uint(len(l.seeds)) {
			return errors.New("the journal is garbled")
		}
		l.apply(kind, int(seed), crawl.ParseLine(line))
	}
	return entries.Err()
}

func (l *Ledger) apply(kind string, seed int, line crawl.Line) {
	switch t := l.seeds[seed]; kind {
	case entryTried:
		t.add(line)
	case entryLeft:
		t.leave(line.URL, crawl.Stop(line.Status))
	case entryEnded:
		t.end(crawl.Stop(line.Status), line.Note)
	case entryShown:
		t.Shown++
	}
}

const longestField = 16 << 10

// enter leaves a failure to write to Keep, which meets it again.
func (l *Ledger) enter(kind string, seed int, line crawl.Line) crawl.Line {
	line.Seed = l.seeds[seed].Seed.String()
	for _, field := range []*string{&line.URL, &line.Via, &line.MediaType, &line.Note} {
		*field = crawl.Printable((*field)[:min(len(*field), longestField)])
	}
	l.apply(kind, seed, line)
	fmt.Fprint(l.journal, kind, " ", strconv.Itoa(seed), "\t", line)
	return line
}

// Tried notes one try of an address.
func (l *Ledger) Tried(seed int, line crawl.Line) {
	if line = l.enter(entryTried, seed, line); line.Why == WhyGuess {
		line.Why, line.Note = WhyEmbed, crawl.Notes(line.Note, crawl.GuessNote)
	}
	fmt.Fprint(l.log, line)
}

// Left notes an address that a limit has kept from being fetched.
func (l *Ledger) Left(seed int, address string, limit crawl.Stop) {
	l.enter(entryLeft, seed, crawl.Line{URL: address, Status: string(limit)})
}

// Shown counts a page that went through a browser.
func (l *Ledger) Shown(seed int) { l.enter(entryShown, seed, crawl.Line{}) }

// End ends a seed, unless it has ended. Without a stop, that follows from its lines.
func (l *Ledger) End(seed int, stop crawl.Stop, detail string) {
	if !l.HasEnded(seed) {
		l.enter(entryEnded, seed, crawl.Line{Status: string(stop), Note: detail})
	}
}

// HasEnded reports whether a seed has its stop.
func (l *Ledger) HasEnded(seed int) bool { return l.seeds[seed].Stop != "" }

// Result is a seed's so far.
func (l *Ledger) Result(seed int) crawl.Result { return l.seeds[seed].Clone() }
