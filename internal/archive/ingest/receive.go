package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/ingest/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/store"
)

// receive checks and stores a file, and leaves it Stored, a Duplicate or Refused.
func (d *Desk) receive(ctx context.Context, in *Ingest, content *io.SectionReader) error {
	var sum store.Sum
	err := cmp.Or(wacz.Check(content), sniff(content))
	if err == nil {
		sum, err = store.Measure(ctx, "", io.NewSectionReader(content, 0, content.Size()))
	}
	if err != nil {
		in.refuse(err)
		return ctx.Err()
	}
	known, err := d.Archive.FileHolding(ctx, sum.SHA256)
	if err == nil {
		in.State, in.File = Duplicate, known
		return d.follow(ctx, in, content)
	}
	if !errors.Is(err, fault.ErrNotFound) {
		return err
	}
	in.State = Stored
	if err = d.keep(ctx, in, sum, content); errors.Is(err, store.ErrChanged) {
		in.refuse(err)
		return nil
	}
	return err
}

func (in *Ingest) refuse(cause error) {
	in.State, in.Cause, in.Detail = Refused, archive.CauseOf(cause), archive.Printable(cause.Error())
}

// sniff fails unless one of the file's first records has a readable header.
func sniff(content *io.SectionReader) error {
	const tries = 100
	found, problem := errors.New("a record"), warc.ErrNotArchive
	err := wacz.Walk(content, func(part wacz.Part) error {
		records := warc.NewReader(part.Content, "", 0)
		defer records.Release()
		for range tries {
			_, err := records.Next()
			switch damage, isDamage := errors.AsType[*warc.DamageError](err); {
			case err == nil:
				return found
			case isDamage:
				problem = fmt.Errorf("offset %d: %w", damage.Offset, damage.Err)
			case errors.Is(err, io.EOF), errors.Is(err, warc.ErrNotArchive):
				return nil
			default:
				return err
			}
		}
		return nil
	})
	if errors.Is(err, found) {
		return nil
	}
	return cmp.Or(err, problem)
}

// Restored is the Detail of a duplicate that has replaced a bad copy.
const Restored = "the stored copy was missing or changed, and is restored from this one"

// follow mends a stored file, and lets one that was indexed in place move: into the
// store, or to another place once it has gone from its own.
func (d *Desk) follow(ctx context.Context, in *Ingest, content io.ReaderAt) error {
	if in.File.Path == "" {
		mended, err := d.Archive.Mend(ctx, in.File, content)
		if mended {
			in.Detail = Restored
		}
		return err
	}
	if !in.InPlace {
		if _, err := d.put(ctx, in.File.Sum, content); err != nil {
			return err
		}
		in.File.Path = ""
	} else if _, err := os.Stat(in.File.Path); err != nil {
		in.File.Path = in.Source
	}
	return d.Archive.Move(ctx, in.File, in.File.Path)
}

// keep gives the file a name that no other content has, and stores it.
func (d *Desk) keep(ctx context.Context, in *Ingest, sum store.Sum, content io.ReaderAt) error {
	for _, sum.Name = range names(in.Source, sum.SHA256) {
		taken, err := db.New(d.Pool).NameIsTaken(ctx, db.NameIsTakenParams{
			Name: sum.Name, SHA256: sum.SHA256,
		})
		switch {
		case err != nil:
			return err
		case taken:
		case in.InPlace:
			in.File = archive.File{
				Sum: sum, Path: in.Source, Copied: d.Archive.TryCopy(ctx, sum, content),
			}
			return nil
		default:
			if in.File, err = d.put(ctx, sum, content); !errors.Is(err, store.ErrNameTaken) {
				return err
			}
		}
	}
	return store.ErrNameTaken
}

func (d *Desk) put(ctx context.Context, sum store.Sum, content io.ReaderAt) (archive.File, error) {
	if err := cmp.Or(d.Archive.CheckStore(ctx), d.CheckRoom(sum.Size)); err != nil {
		return archive.File{}, err
	}
	return d.Archive.Put(ctx, sum, content)
}

// CheckRoom fails unless the store can take so many bytes more.
func (d *Desk) CheckRoom(bytes int64) error {
	if free := d.Archive.Free(); free >= 0 && free-bytes < d.MinFree {
		return fault.Field(fault.Whole, "store_full", int(free/1e6))
	}
	return nil
}

// names gives the file's own name, and then that with its hash in front.
func names(source, sha256 string) []string {
	const longest = 150
	name := source[strings.LastIndexAny(source, `/\`)+1:]
	name = strings.ToValidUTF8(name[max(len(name)-longest, 0):], "_")
	name = cmp.Or(strings.TrimLeft(archive.Printable(name), "."), "file")
	if strings.HasSuffix(name, ".log") { // It would pass for a crawl's log.
		name += ".warc"
	}
	return []string{name, sha256[:8] + "-" + name, sha256 + "-" + name}
}
