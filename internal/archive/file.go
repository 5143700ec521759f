package archive

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// The kinds of stored file.
const (
	kindArchive = "archive"
	kindLog     = "log"
)

// File is an archive file or a crawl log. Registering it fills in the fields from ID on.
type File struct {
	store.Sum
	// Path is where a file that was indexed in place lies. It is empty for one in the store.
	Path string
	// Copied says that the second store has been given it.
	Copied bool

	ID      int64
	IsLog   bool
	AddedAt time.Time
	// Captures includes those in the readable copy.
	Captures, Problems int64
	// ReadableID is the file into which the records were copied that have no offset in this one.
	ReadableID int64
}

// Files loads files by their IDs, in that order.
func (a *Archive) Files(ctx context.Context, ids []int64) ([]File, error) {
	rows, err := db.New(a.pool).FilesByID(ctx, ids)
	return postgres.Map(rows, func(row db.FilesByIDRow) File {
		f := row.ArchiveFile
		return File{
			Sum:  store.Sum{Name: f.Name, Size: f.Size, SHA256: f.SHA256},
			Path: string(f.Path), Copied: f.Copied, ID: f.ID, IsLog: f.Kind == kindLog,
			AddedAt: f.AddedAt, Captures: f.Captures + row.ReadableCaptures, Problems: f.Problems,
			ReadableID: postgres.Value(f.ReadableID),
		}
	}), err
}

// File finds a file by its ID.
func (a *Archive) File(ctx context.Context, id int64) (_ File, err error) {
	defer fault.Wrap(&err, "find file %d", id)
	return postgres.One(a.Files(ctx, []int64{id}))
}

// FileNamed finds a file by its name.
func (a *Archive) FileNamed(ctx context.Context, name string) (File, error) {
	id, err := postgres.Found(db.New(a.pool).FileByName(ctx, name))
	if err != nil {
		return File{}, err
	}
	return a.File(ctx, id)
}

// FileHolding finds an archive file by its SHA-256.
func (a *Archive) FileHolding(ctx context.Context, sha256 string) (File, error) {
	id, err := postgres.Found(db.New(a.pool).FileByContent(ctx, sha256))
	if err != nil {
		return File{}, err
	}
	return a.File(ctx, id)
}

// FileFilter narrows the list of archive files.
type FileFilter struct {
	Query            string
	Damaged, InPlace bool
}

// ListFiles gives the newest first.
func (a *Archive) ListFiles(
	ctx context.Context, f FileFilter, after int64,
) (page postgres.Page[File], err error) {
	defer fault.Wrap(&err, "list archive files")
	rows, err := db.New(a.pool).ListFiles(ctx, db.ListFilesParams{
		Patterns: postgres.SearchPatterns(f.Query), OnlyDamaged: f.Damaged, OnlyInPlace: f.InPlace,
		After: after, MaxRows: postgres.PageLimit,
	})
	if err != nil {
		return page, err
	}
	return postgres.LoadPage(ctx, rows, a.Files)
}

// EachFile visits the files after an ID in order, also those that are added meanwhile.
func (a *Archive) EachFile(ctx context.Context, after int64, visit func(File) error) error {
	return a.eachFile(ctx, db.FilesAfterParams{After: after}, visit)
}

func (a *Archive) eachFile(
	ctx context.Context, next db.FilesAfterParams, visit func(File) error,
) error {
	for {
		ids, err := db.New(a.pool).FilesAfter(ctx, next)
		if err != nil || len(ids) == 0 {
			return err
		}
		if err := postgres.Each(ctx, ids, a.Files, visit); err != nil {
			return err
		}
		next.After = ids[len(ids)-1]
	}
}

// EachUnknown visits the files of a store that the database does not know.
func (a *Archive) EachUnknown(
	ctx context.Context, in store.Store, visit func(store.Entry) error,
) error {
	const namesAtOnce = 1000
	batch := map[string]store.Entry{}
	flush := func() error {
		defer clear(batch)
		unknown, err := db.New(a.pool).UnknownNames(ctx, slices.Sorted(maps.Keys(batch)))
		for i := 0; err == nil && i < len(unknown); i++ {
			err = visit(batch[unknown[i]])
		}
		return err
	}
	for entry, err := range in.List(ctx) {
		entry.Name = strings.ToValidUTF8(entry.Name, "\ufffd")
		if batch[entry.Name] = entry; err == nil && len(batch) == namesAtOnce {
			err = flush()
		}
		if err != nil {
			return fmt.Errorf("list %s: %w", in, err)
		}
	}
	return flush()
}
