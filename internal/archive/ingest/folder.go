package ingest

import (
	"cmp"
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
)

// Find lists the files at a path: the path itself, or the archive files in a folder and
// below, in order of name. In a folder it knows them by their endings, and tells
// passed about any other file. It follows links to files, and not to folders.
func Find(path string, passed func(string)) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			yield(path, nil)
			return
		}
		// The slash leads through a link to the folder itself.
		root := strings.TrimRight(path, "/") + "/"
		_ = filepath.WalkDir(root, func(found string, entry fs.DirEntry, err error) error {
			switch {
			case err == nil && found != root && strings.HasPrefix(entry.Name(), "."):
				if passed(found); entry.IsDir() {
					return fs.SkipDir
				}
			case err == nil && entry.IsDir():
			case err == nil && !archiveEnding.MatchString(found):
				passed(found)
			case !yield(found, err):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// A file that a crawler still writes ends in ".open", and so is not among these.
var archiveEnding = regexp.MustCompile(`(?i)\.(w?arc(\.gz)?|wacz)$`)

// WatchInterval is how often a watched folder is looked at. A file is taken once it
// has stayed the same from one look to the next.
const WatchInterval = 15 * time.Second

// Watch takes in the files that appear in a folder, until ctx ends.
func (d *Desk) Watch(ctx context.Context, dir string) {
	for seen := (Sightings{}); ctx.Err() == nil; {
		seen = d.Look(ctx, dir, seen)
		select {
		case <-d.Clock.After(WatchInterval):
		case <-ctx.Done():
		}
	}
}

// Sightings are the files that one look at a folder has found.
type Sightings map[string]sighting

type sighting struct {
	size, modified int64
	settled        bool
	trouble        string
}

// Look takes in the files that have not changed since the look before.
func (d *Desk) Look(ctx context.Context, dir string, before Sightings) Sightings {
	seen := Sightings{}
	for path, err := range Find(dir, func(string) {}) {
		info, missing := os.Stat(path)
		var now sighting
		if err = cmp.Or(err, missing); err == nil {
			now = sighting{size: info.Size(), modified: info.ModTime().UnixNano()}
		}
		last := before[path]
		if err == nil && now.size > 0 && last.size == now.size && last.modified == now.modified {
			if now.settled = last.settled; !now.settled {
				now.settled, err = d.takeWatched(ctx, path)
			}
		}
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			if now.trouble = err.Error(); now.trouble != last.trouble {
				d.Log.ErrorContext(ctx, "a watched file is not taken in", "path", path, "error", err)
			}
		}
		seen[path] = now
	}
	return seen
}

// takeWatched leaves a file that could not be opened for the next look, since
// mending its permissions does not change it.
func (d *Desk) takeWatched(ctx context.Context, path string) (settled bool, _ error) {
	in, err := d.take(ctx, Ingest{Origin: Folder, By: audit.System, Source: path}, Options{})
	return err == nil && in.Cause != archive.Unreadable, err
}
