// Package uploads keeps the files that people hand in. They lie in the
// database, so that they commit with their owner and every server has them.
package uploads

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/picture"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads/db"
)

// The limits of one file, in bytes.
const (
	MaxAttachment = 50 * megabyte
	MaxPicture    = 20 * megabyte
)

const (
	megabyte      = 1_000_000
	partBytes     = 1 << 20
	maxNameLength = 200
)

// Incoming is a file as it arrives.
type Incoming struct {
	Name    string
	Content io.Reader
}

// File is a stored file.
type File struct {
	ID   int64
	Name string
	Size int64
	// Picture marks a JPEG that waadmin encoded itself.
	Picture bool
}

// Put stores a file of at most limit bytes. A problem is named after the field "file".
func Put(ctx context.Context, tx pgx.Tx, in Incoming, limit int64) (_ File, err error) {
	defer fault.Wrap(&err, "store upload")
	return put(ctx, db.New(tx), File{Name: tidyName(in.Name)}, in.Content, limit)
}

// PutPicture stores a picture as a small JPEG.
func PutPicture(ctx context.Context, tx pgx.Tx, content io.Reader) (_ File, err error) {
	defer fault.Wrap(&err, "store picture")
	limited := &io.LimitedReader{R: content, N: MaxPicture + 1}
	encoded, err := picture.Thumbnail(limited)
	switch {
	case limited.N == 0:
		return File{}, fault.Field("file", "file_too_large", MaxPicture/megabyte)
	case errors.Is(err, picture.ErrTooLarge):
		return File{}, fault.Field("file", "picture_too_large", picture.MaxPixels/1_000_000)
	case errors.Is(err, picture.ErrNotPicture):
		return File{}, fault.Field("file", "not_a_picture")
	case err != nil:
		return File{}, err
	}
	f := File{Name: "picture.jpg", Picture: true}
	return put(ctx, db.New(tx), f, bytes.NewReader(encoded), MaxPicture)
}

func put(ctx context.Context, q *db.Queries, f File, r io.Reader, limit int64) (_ File, err error) {
	f.ID, err = q.InsertUpload(ctx, db.InsertUploadParams{Name: f.Name, Picture: f.Picture})
	if err != nil {
		return File{}, err
	}
	var part bytes.Buffer
	for number := int32(0); ; number++ {
		part.Reset()
		n, err := part.ReadFrom(io.LimitReader(r, partBytes))
		switch f.Size += n; {
		case err != nil:
			return File{}, err
		case f.Size > limit:
			return File{}, fault.Field("file", "file_too_large", int(limit/megabyte))
		case f.Size == 0:
			return File{}, fault.Field("file", "file_empty")
		case n == 0:
			return f, q.SetSize(ctx, db.SetSizeParams{ID: f.ID, Size: f.Size})
		}
		err = q.InsertPart(ctx, db.InsertPartParams{
			UploadID: f.ID, Number: number, Content: part.Bytes(),
		})
		if err != nil {
			return File{}, err
		}
	}
}

// tidyName drops folders and what cannot be shown. A long name keeps its end,
// which tells its type.
func tidyName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsGraphic(r) })
	return string(runes[max(0, len(runes)-maxNameLength):])
}

// Files finds files by ID, the oldest first.
func Files(ctx context.Context, from db.DBTX, ids ...int64) (_ []File, err error) {
	defer fault.Wrap(&err, "find uploads")
	rows, err := db.New(from).UploadsByID(ctx, ids)
	return postgres.Map(rows, func(row db.Upload) File { return File(row) }), err
}

// Delete removes files. An ID of 0 names none.
func Delete(ctx context.Context, tx pgx.Tx, ids ...int64) (err error) {
	defer fault.Wrap(&err, "delete uploads")
	return db.New(tx).DeleteUploads(ctx, ids)
}
