package archive

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Capture is one URL at one time, in an archive file.
type Capture struct {
	URL       weburl.URL // As it was fetched, which may not be as it was asked for.
	Key       string     // As the index has it.
	At        time.Time  // In UTC, to the second.
	Status    int
	MediaType string // In lower case, without parameters. It may be empty.
	Digest    string // Of the payload, as its record states it.
	Place
	// Request is the record of a POST's or a PUT's request, or zero.
	Request Place
	// SelfRedirect says that it leads to its own key, and so is never replayed.
	SelfRedirect bool
	// Flawed says that the record is cut off or states a wrong length.
	Flawed bool
	// Refers is set for a revisit, whose payload lies in another record.
	Refers Reference
}

// Place is where a record lies.
type Place struct{ FileID, Offset, Length int64 }

// IsRevisit reports whether the capture's payload lies in another record.
func (c Capture) IsRevisit() bool { return c.Refers.Key != "" }

// Captures lists up to limit captures under u's key that are older than
// before, newest first. A zero time starts at the newest. It gives one capture
// for each second, and leaves out redirects to the same key.
func (a *Archive) Captures(
	ctx context.Context, u weburl.URL, before time.Time, limit int,
) (_ []Capture, err error) {
	defer fault.Wrap(&err, "list captures of %s", u)
	if before.IsZero() {
		before = endOfTime()
	}
	rows, err := db.New(a.pool).CapturesBefore(ctx, db.CapturesBeforeParams{
		URLKey: storedKey(u.Key()), URL: u.String(), Before: before, AtMost: int64(limit),
	})
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(rows, captureOf)
}

func captureOf(row db.Capture) (Capture, error) {
	u, err := weburl.Parse(row.URL)
	if err != nil {
		return Capture{}, fmt.Errorf("read indexed address %q: %w", row.URL, err)
	}
	c := Capture{
		URL:       u,
		Key:       row.URLKey,
		At:        row.CapturedAt.UTC(),
		Status:    int(row.Status),
		MediaType: row.MediaType,
		Digest:    row.Digest,
		Place:     Place{row.FileID, row.RecordOffset, row.RecordLength},
		Flawed:    row.Flawed, SelfRedirect: row.SelfRedirect,
		Refers: Reference{postgres.Value(row.RefersKey), postgres.Value(row.RefersAt).UTC()},
	}
	if row.RequestOffset != nil {
		c.Request = Place{row.FileID, *row.RequestOffset, postgres.Value(row.RequestLength)}
	}
	return c, nil
}

// storedKey fits a key into an index entry. A long one keeps its start, for
// searches by prefix, and stays distinct through its hash. No whole key holds
// a space, so none equals a shortened one.
func storedKey(key string) string {
	const kept = 1024
	if len(key) <= kept {
		return key
	}
	return fmt.Sprintf("%s %x", key[:kept], sha256.Sum256([]byte(key)))
}

// endOfTime is later than any date that a record can state.
func endOfTime() time.Time { return time.Date(10000, time.January, 1, 0, 0, 0, 0, time.UTC) }
