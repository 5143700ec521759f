package heritrix

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl/outside"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/spool"
)

var launchName = regexp.MustCompile(`^\d{14}$`)

// launches gives the job's folders, one for each launch, the oldest first.
func (r *run) launches(ctx context.Context) ([]string, error) {
	names, err := r.remote.list(ctx, "")
	return slices.DeleteFunc(names, func(n string) bool { return !launchName.MatchString(n) }), err
}

// readLog enters the whole lines of a file from an offset on, and gives their length.
func (r *run) readLog(
	ctx context.Context, name string, from int64, growing bool,
) (read int64, _ error) {
	text := spool.New(r.ledger.Dir.Path)
	defer text.Discard()
	// Heritrix fails, or breaks off, if the file grows while it is sent.
	if err := r.remote.copy(ctx, text, name, from); err != nil && !growing {
		return 0, err
	}
	for lines := bufio.NewReader(text.Reader()); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return read, nil // The rest of the line is read next time.
		}
		r.note(line)
		read += int64(len(line))
	}
}

// readLive follows the log of the launch at work. A launch's log is what its checkpoints
// have closed, in one file, and then crawl.log.
func (r *run) readLive(ctx context.Context, s status) error {
	from := r.state.Read[r.launch] - r.closed
	read, err := r.readLog(ctx, r.launch+"/logs/crawl.log", from, s.State != stateFinished)
	r.state.Read[r.launch] += read
	return err
}

// readClosed enters what checkpoints have closed. Any line after those is of work that
// is done again, and may blame a site for a proxy that had died with its worker.
func (r *run) readClosed(ctx context.Context, launch string) error {
	names, err := r.remote.list(ctx, launch+"/logs/")
	i := slices.IndexFunc(names, func(n string) bool { return strings.HasPrefix(n, "crawl.log.cp") })
	if err != nil || i < 0 {
		return err
	}
	read, err := r.readLog(ctx, launch+"/logs/"+names[i], r.state.Read[launch], false)
	if r.state.Read[launch] += read; launch == r.launch {
		r.closed = r.state.Read[launch]
	}
	return err
}

// collect keeps the files that are new, with what then makes of the state. With all, it also
// takes those that were never closed, of a job that is at rest.
func (r *run) collect(ctx context.Context, all bool, then func()) error {
	present, err := r.survey(ctx, all)
	if err != nil {
		return err
	}
	var files, sound []string
	for _, name := range present {
		if slices.Contains(r.state.Fetched, name) {
			continue
		}
		path, isSound, err := r.fetch(ctx, name)
		if err != nil {
			return err
		}
		if path != "" {
			files = append(files, path)
		}
		if r.state.Damaged = r.state.Damaged || !isSound; isSound {
			sound = append(sound, name)
		}
	}
	r.state.Fetched = present
	then()
	if err := r.ledger.Keep(ctx, r.state, files...); err != nil {
		return err
	}
	for _, name := range sound {
		// One that stays is not fetched again, since the state names it.
		_, _ = r.remote.ask(ctx, http.MethodDelete, r.remote.file(name), "")
	}
	return nil
}

// survey lists the files on the engine, and reads the closed logs of earlier launches.
func (r *run) survey(ctx context.Context, all bool) (present []string, _ error) {
	launches, err := r.launches(ctx)
	for _, launch := range launches {
		if err != nil || r.state.Read[launch] == emptied {
			continue
		}
		var names []string
		if names, err = r.remote.list(ctx, launch+"/warcs/"); err == nil && launch != r.launch {
			if err = r.readClosed(ctx, launch); len(names) == 0 {
				r.state.Read[launch] = emptied
			}
		}
		for _, name := range names {
			if all || !strings.HasSuffix(name, warc.OpenSuffix) {
				present = append(present, launch+"/warcs/"+name)
			}
		}
	}
	return present, err
}

// emptied marks in state.Read a launch of which nothing is left to fetch.
const emptied = -1

// fetch reads each record of the copy. A file that Heritrix never closed is cut after its last
// whole one, and gives no path if it has none. Any other is kept as it is, sound or not.
func (r *run) fetch(ctx context.Context, name string) (path string, sound bool, err error) {
	defer fault.Wrap(&err, "fetch %s", name)
	path = r.ledger.NewFile(".warc.gz")
	err = outside.WriteFile(path, func(w io.Writer) error { return r.remote.copy(ctx, w, name, 0) })
	if err != nil {
		return "", false, err
	}
	records := 0
	end, err := outside.ReadWhole(path, 0, func(*warc.Record) func() { return func() { records++ } })
	info, failure := os.Stat(path)
	switch err = cmp.Or(err, failure); {
	case err != nil:
		return "", false, err
	case records < 2 && (end == info.Size() || strings.HasSuffix(name, warc.OpenSuffix)):
		return "", true, os.Remove(path) // It has its warcinfo at most.
	case strings.HasSuffix(name, warc.OpenSuffix):
		return path, true, os.Truncate(path, end)
	}
	return path, end == info.Size(), nil
}
