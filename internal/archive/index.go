package archive

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/cdxj"
	"github.com/waadmin/waadmin/internal/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	rowsPerCopy   = 5000
	maxDamageSize = 2000
	maxLabelSize  = 200
)

// index loads a file's captures, and notes their number and any damage.
func (a *Archive) index(ctx context.Context, queries *db.Queries, f File) (File, error) {
	content, err := a.store.open(ctx, f.Name)
	if err != nil {
		return File{}, err
	}
	defer content.Close()
	load := loader{queries: queries, file: f}
	for entry, err := range cdxj.Index(content, f.Name) {
		if err == nil {
			err = load.add(ctx, entry)
		}
		if damage, ok := errors.AsType[*warc.DamageError](err); ok {
			load.note(damage)
		} else if err != nil {
			return File{}, err
		}
	}
	if err := load.flush(ctx); err != nil {
		return File{}, err
	}
	return load.file, queries.MarkIndexed(ctx, db.MarkIndexedParams{
		ID: f.ID, Captures: load.loaded, Damage: load.file.Damage,
	})
}

// loader copies rows into the index in batches.
type loader struct {
	queries *db.Queries
	file    File
	batch   []db.AddCapturesParams
	loaded  int64
}

func (l *loader) add(ctx context.Context, entry cdxj.Entry) error {
	if !isCapture(entry) {
		return ctx.Err()
	}
	row, err := rowOf(entry)
	if err != nil {
		return &warc.DamageError{File: entry.File, Offset: entry.Offset, Err: err}
	}
	row.FileID = l.file.ID
	if l.batch = append(l.batch, row); len(l.batch) < rowsPerCopy {
		return ctx.Err()
	}
	return l.flush(ctx)
}

func (l *loader) flush(ctx context.Context) error {
	n, err := l.queries.AddCaptures(ctx, l.batch)
	l.loaded += n
	l.batch = l.batch[:0]
	return err
}

func (l *loader) note(damage *warc.DamageError) {
	if len(l.file.Damage) < maxDamageSize {
		l.file.Damage += fmt.Sprintf("\noffset %d: %v", damage.Offset, damage.Err)
		l.file.Damage = strings.TrimSpace(l.file.Damage)
	}
}

// isCapture picks the records that Open can give back whole.
func isCapture(e cdxj.Entry) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(e.URL), ":")
	return (scheme == "http" || scheme == "https") &&
		(e.Type == "response" || e.Type == "resource") && !e.Damaged && e.Length > 0
}

func rowOf(e cdxj.Entry) (db.AddCapturesParams, error) {
	u, err := weburl.Parse(weburl.EscapeInvalid(e.URL))
	if err != nil {
		return db.AddCapturesParams{}, fmt.Errorf("%.100q: %w", e.URL, err)
	}
	status, _ := strconv.Atoi(e.Status)
	if e.Type == "resource" {
		status = http.StatusOK
	}
	if status < http.StatusOK || status > 999 {
		return db.AddCapturesParams{}, errors.New("the response has no final HTTP status")
	}
	// Look-ups and scopes use the key of the parsed address, which for an untidy
	// target may not be the entry's.
	if e.Method == "" {
		e.Key = u.Key()
	}
	return db.AddCapturesParams{
		URLKey:       storedKey(e.Key),
		CapturedAt:   e.At.Truncate(time.Second),
		RecordOffset: e.Offset,
		RecordLength: e.Length,
		URL:          u.String(),
		Status:       int16(status),
		SelfRedirect: redirectsToOwnKey(u, e),
		MediaType:    strings.ToLower(label(e.MediaType)),
		Digest:       label(e.Digest),
	}, nil
}

func redirectsToOwnKey(u weburl.URL, e cdxj.Entry) bool {
	if !strings.HasPrefix(e.Status, "3") || e.Location == "" {
		return false
	}
	target, err := u.Resolve(weburl.EscapeInvalid(e.Location))
	return err == nil && target.Key() == u.Key()
}

// label drops a value that is not short, printable ASCII: servers send
// anything, and a text column takes neither NUL nor invalid UTF-8.
func label(text string) string {
	isOdd := func(r rune) bool { return r < ' ' || r > '~' }
	if len(text) > maxLabelSize || strings.ContainsFunc(text, isOdd) {
		return ""
	}
	return text
}
