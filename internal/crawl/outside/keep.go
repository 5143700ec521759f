package outside

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/reach"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// Config is what every adapter needs.
type Config struct {
	Guard reach.Guard
	Clock clockwork.Clock
	// WorkDir holds files until the sink has kept them.
	WorkDir   string
	UserAgent string
}

func (l *Ledger) results() []crawl.Result {
	results := make([]crawl.Result, len(l.seeds))
	for i := range results {
		results[i] = l.Result(i)
	}
	return results
}

// Report shows progress. An engine tells only how many addresses wait in all, so those are
// shared out among the seeds at work.
func (l *Ledger) Report(ctx context.Context, queued int64, atWork ...int) {
	results := l.results()
	for n, i := range atWork {
		if !l.HasEnded(i) {
			results[i].Queued = (queued + int64(n)) / int64(len(atWork))
		}
	}
	l.sink.Report(ctx, results)
}

// NewFile gives a path in the work folder under a name that never repeats.
func (l *Ledger) NewFile(ending string) string {
	return filepath.Join(l.Dir.Path, warc.UniqueName(l.job.Name, l.clock.Now())+ending)
}

// Keep hands the sink the files with all that was noted, and then removes them.
func (l *Ledger) Keep(ctx context.Context, state any, files ...string) (err error) {
	defer fault.Wrap(&err, "keep a batch")
	batch := crawl.Batch{Files: files, Results: l.results()}
	if batch.Checkpoint, err = json.Marshal(state); err != nil {
		return err
	}
	if batch.Log, err = l.writeOut(&l.log, ".log"); err != nil {
		return err
	}
	if batch.Journal, err = l.writeOut(&l.journal, ".journal"); err != nil {
		return err
	}
	if err := l.sink.Keep(ctx, batch); err != nil {
		return err
	}
	for _, path := range append([]string{batch.Log, batch.Journal}, files...) {
		_ = os.Remove(path) // A sink may have moved it.
	}
	return nil
}

// writeOut gives no path for a spool that is empty, and leaves it so.
func (l *Ledger) writeOut(from **spool.Spool, ending string) (string, error) {
	lines := *from
	*from = spool.New(l.Dir.Path)
	defer lines.Discard()
	if lines.Size() == 0 || lines.Err() != nil {
		return "", lines.Err()
	}
	path := l.NewFile(ending)
	return path, WriteFile(path, func(w io.Writer) error {
		_, err := io.Copy(w, lines.Reader())
		return err
	})
}
