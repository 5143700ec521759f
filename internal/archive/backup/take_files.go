package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/waadmin/waadmin/internal/system/store"
)

// copier brings the folder's files up to date.
type copier struct {
	*taking
	first, second, to store.Store
	meter             *meter
	// earlier finds a file in the last backup's list.
	earlier func(name string) (entry, bool)
	lost    int
}

func (t *taking) copyFiles(ctx context.Context) (err error) {
	c := &copier{taking: t, earlier: func(string) (entry, bool) { return entry{}, false }}
	if err := c.openStores(); err != nil {
		return err
	}
	var stop func()
	if t.previous != "" {
		c.earlier, stop = lookUp(filepath.Join(t.previous, listFile))
		defer stop()
	}
	c.meter, stop = t.count(Copying, t.manifest.Known.Bytes)
	defer stop()
	err = writeList(t.draft(listFile), func(add func(entry) error) error {
		return eachEntry(t.draft(wantedFile), func(e entry) error {
			err := c.meter.over(e.Size, func() error { return c.secure(ctx, &e) })
			if e.LeftOut {
				t.report.LeftOut.add(e.Size)
			}
			return cmp.Or(ctx.Err(), err, add(e))
		})
	})
	if err == nil && c.lost > 0 && !t.SkipLost {
		return fmt.Errorf("files without a good copy: %d; check --store and run `waadmin verify`, "+
			"or use --skip-lost to back up the rest", c.lost)
	}
	return cmp.Or(err, os.Remove(t.draft(wantedFile)))
}

func (c *copier) openStores() (err error) {
	if c.first, err = store.Look(c.Store); err == nil && c.SecondStore != "" {
		c.second, err = store.Look(c.SecondStore)
	}
	if err == nil {
		c.to, err = store.OpenFolder(c.folder.path(filesDir))
	}
	return err
}

// secure sees to it that the folder has the file, or marks it as left out.
func (c *copier) secure(ctx context.Context, e *entry) error {
	if has, err := c.has(ctx, *e); has || err != nil {
		return err
	}
	if e.LeftOut = e.inPlace() && c.SkipInPlace; e.LeftOut {
		return nil
	}
	unread, err := c.copy(ctx, *e, c.first)
	if unread != nil && c.second != nil && ctx.Err() == nil {
		c.Warn("%s: %v; taking the second copy", e.Name, unread)
		unread, err = c.copy(ctx, entry{Name: e.Name, Size: e.Size, SHA256: e.SHA256}, c.second)
	}
	// A server that is away has lost nothing, and would be as slow to fail for each further file.
	if errors.Is(unread, store.ErrServer) {
		return unread
	}
	if e.LeftOut = unread != nil; e.LeftOut && ctx.Err() == nil {
		c.Warn("%s: %v", e.Name, unread)
		c.lost++
	} else if err == nil {
		c.report.Copied.add(e.Size)
	}
	return err
}

// has trusts a file that the last backup lists, if its size is right. Any other is read.
func (c *copier) has(ctx context.Context, e entry) (bool, error) {
	old, listed := c.earlier(e.Name)
	info, err := os.Stat(filepath.Join(c.folder.path(filesDir), e.Name))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if listed && !old.LeftOut && old.sum() == e.sum() && info.Size() == e.Size && !c.Recheck {
		return true, nil
	}
	if store.Holds(ctx, c.to, e.sum()) == nil {
		return true, nil
	}
	// An archive that went back to an older backup may have given the name to another file.
	if listed && old.sum() != e.sum() && store.Holds(ctx, c.to, old.sum()) == nil {
		return false, fmt.Errorf("the last backup has another file named %s; name a new folder", e.Name)
	}
	if ctx.Err() == nil {
		c.Warn("%s: the backup's copy is damaged, and is made again", e.Name)
	}
	return false, nil
}

// copy tells a source that cannot be read from a backup that cannot be written.
func (c *copier) copy(ctx context.Context, e entry, from store.Store) (unread, err error) {
	var content *store.Content
	if e.inPlace() {
		content, unread = store.OpenPath(string(e.Path), store.Span{})
	} else {
		content, unread = from.Open(ctx, e.Name, store.Span{})
	}
	if unread != nil {
		return unread, nil
	}
	defer content.Close()
	source := &source{Reader: io.TeeReader(content, c.meter)}
	err = c.to.Replace(ctx, e.sum(), source)
	if source.err != nil || errors.Is(err, store.ErrChanged) {
		return cmp.Or(source.err, store.ErrChanged), nil
	}
	return nil, err
}

// source remembers why reading failed.
type source struct {
	io.Reader
	err error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	if !errors.Is(err, io.EOF) {
		s.err = err
	}
	return n, err
}
