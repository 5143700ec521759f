// Package store keeps files that never change, in a folder or in S3. It knows no database.
package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"iter"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// MaxName is the most bytes that a stored file's name may have.
const MaxName = 240

// The causes for which a file is refused.
var (
	ErrNameTaken = errors.New("the archive holds another file of this name")
	ErrName      = errors.New(
		"a stored file's name is short, printable and does not start with a dot",
	)
	ErrChanged = errors.New("the content does not have its SHA-256")
)

// Store is a flat set of files. Several processes may share one.
type Store interface {
	// Put adds a file, whole or not at all, and never in place of another. Once it
	// returns, the file survives a loss of power. Putting the same content again is
	// harmless, and other content fails with ErrNameTaken.
	Put(ctx context.Context, file Sum, content io.Reader) error
	// Replace is Put that takes the place of a damaged file.
	Replace(ctx context.Context, file Sum, content io.Reader) error
	// Open reads a part of a file, or fails with fs.ErrNotExist.
	Open(ctx context.Context, name string, part Span) (*Content, error)
	// List gives every file, in any order.
	List(ctx context.Context) iter.Seq2[Entry, error]
	// String says where the store is, without any secret.
	String() string
}

// Open opens the store at a folder's path or at an s3:// address.
func Open(location string) (Store, error) {
	if IsFolder(location) {
		return OpenFolder(location)
	}
	return Look(location)
}

// IsFolder tells a folder's path from an address.
func IsFolder(location string) bool { return !strings.Contains(location, "://") }

// Look is Open for a reader: it makes no folder, and writes nothing.
func Look(location string) (Store, error) {
	switch scheme, _, isURL := strings.Cut(location, "://"); {
	case !isURL:
		return &Folder{dir: location}, nil
	case scheme == "s3":
		return OpenS3(location)
	default:
		return nil, fmt.Errorf("a store is a folder or an s3:// address, not %s://", scheme)
	}
}

// Sum says what a file must hold.
type Sum struct {
	Name   string
	Size   int64
	SHA256 string // In hexadecimal.
}

// Entry is a file in a listing.
type Entry struct {
	Name     string
	Modified time.Time
}

// Span is a part of a file. The zero value is all of it.
type Span struct{ Offset, Length int64 }

// within cuts the span to a file of that size.
func (s Span) within(size int64) Span {
	left := max(size-s.Offset, 0)
	return Span{s.Offset, min(cmp.Or(s.Length, left), left)}
}

// Content is an open span. It is for one goroutine, and quickest when read in order.
type Content struct {
	*io.SectionReader
	io.Closer
}

// Measure reads content to its end.
func Measure(ctx context.Context, name string, content io.Reader) (Sum, error) {
	const bytesBetweenChecks = 4 << 20
	hash, buffer := sha256.New(), make([]byte, 256<<10)
	var size int64
	for ctx.Err() == nil {
		n, err := io.CopyBuffer(hash, io.LimitReader(content, bytesBetweenChecks), buffer)
		if size += n; err != nil {
			return Sum{}, err
		}
		if n < bytesBetweenChecks {
			return Sum{name, size, hex.EncodeToString(hash.Sum(nil))}, nil
		}
	}
	return Sum{}, ctx.Err()
}

// Holds fails unless the stored file of that name has the wanted content: with
// fs.ErrNotExist if there is none, and with ErrNameTaken if it has other content.
func Holds(ctx context.Context, s Store, want Sum) error {
	stored, err := s.Open(ctx, want.Name, Span{})
	if err != nil {
		return err
	}
	defer stored.Close()
	if stored.Size() != want.Size {
		return ErrNameTaken
	}
	got, err := Measure(ctx, want.Name, stored)
	if err == nil && got != want {
		return ErrNameTaken
	}
	return err
}

// No stored name starts with a dot, so an unfinished copy is never taken for one.
func isStorable(name string) bool {
	return name != "" && name[0] != '.' && len(name) <= MaxName && utf8.ValidString(name) &&
		!strings.ContainsAny(name, `/\`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// vouched passes content on, but fails in place of its last bytes if it is not
// what it should be. So a store never completes a wrong file.
type vouched struct {
	ctx     context.Context
	content io.Reader
	want    Sum
	hash    hash.Hash
	read    int64
}

func vouch(ctx context.Context, want Sum, content io.Reader) io.Reader {
	return &vouched{ctx: ctx, content: content, want: want, hash: sha256.New()}
}

func (v *vouched) Read(p []byte) (int, error) {
	if err := v.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := v.content.Read(p)
	v.hash.Write(p[:n])
	if v.read += int64(n); v.read >= v.want.Size || errors.Is(err, io.EOF) {
		if hex.EncodeToString(v.hash.Sum(nil)) != v.want.SHA256 {
			return 0, ErrChanged
		}
	}
	return n, err
}
