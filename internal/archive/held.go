package archive

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// FindPayload gives a stored record that holds the payload, or fault.ErrNotFound. It has
// just read that record from the store, and found it whole and equal in its SHA-256.
func (a *Archive) FindPayload(ctx context.Context, p warc.Payload) (_ warc.Original, err error) {
	defer fault.Wrap(&err, "look for a payload")
	places, err := db.New(a.pool).PayloadPlaces(ctx, db.PayloadPlacesParams{
		Fingerprint: fingerprint(p), Chunked: p.Chunked,
	})
	for _, place := range places {
		original, failure := a.prove(
			ctx, Place{place.FileID, place.RecordOffset, place.RecordLength}, p,
		)
		if failure == nil {
			return original, nil
		}
		if !errors.Is(failure, fault.ErrNotFound) {
			err = failure
		}
	}
	return warc.Original{}, cmp.Or(err, fault.ErrNotFound)
}

// prove also makes sure that a revisit which names the record would lead to it.
func (a *Archive) prove(ctx context.Context, at Place, p warc.Payload) (o warc.Original, _ error) {
	e, err := a.describe(ctx, at)
	if err != nil || !e.Payload.StandsFor(p) {
		return o, cmp.Or(err, fault.ErrNotFound)
	}
	row, err := rowOf(e, at.FileID, at.Offset)
	if err != nil {
		return o, err
	}
	revisit := Capture{Digest: row.Digest, Refers: Reference{row.URLKey, row.CapturedAt}}
	if found, err := a.Original(ctx, revisit); found.Place != at {
		return o, cmp.Or(err, fault.ErrNotFound)
	}
	return warc.Original{URL: e.URL, At: e.At, ID: e.ID, Digest: e.Digest}, nil
}

func (a *Archive) describe(ctx context.Context, at Place) (cdxj.Entry, error) {
	content, name, err := a.openPlace(ctx, at)
	if err != nil {
		return cdxj.Entry{}, err
	}
	defer content.Close()
	for entry, err := range cdxj.IndexInDetail(content.SectionReader, name) {
		return entry, cmp.Or(err, entry.Damage)
	}
	return cdxj.Entry{}, errWrongRecord
}

// Version is what an address gave when it was last captured.
type Version struct {
	Capture
	Original warc.Original
	Header   http.Header
}

// LastVersion gives the newest capture of exactly u, if a server's 304 may stand for
// it, or fault.ErrNotFound. Such a revisit has its original's header, so that must
// be a whole 200 from the same address.
func (a *Archive) LastVersion(ctx context.Context, u weburl.URL) (v Version, err error) {
	defer fault.Wrap(&err, "find the last version of %s", u)
	if v.Capture, err = a.Closest(ctx, u, time.Time{}); err != nil {
		return v, err
	}
	original, err := a.Original(ctx, v.Capture)
	if err != nil {
		return v, err
	}
	f, err := a.File(ctx, original.FileID)
	if err != nil || f.Path != "" && !f.Copied || v.URL != u || original.URL != u ||
		v.Status != http.StatusOK || original.Status != http.StatusOK || original.Flawed {
		return v, cmp.Or(err, fault.ErrNotFound)
	}
	r, err := a.openReply(ctx, original)
	if err != nil {
		return v, err
	}
	defer r.Close()
	fields := r.Record.Header
	// A server may give a stranger's page and a member's one date.
	if fields.Get("WARC-Truncated") != "" || r.IsProfiled() {
		return v, fault.ErrNotFound
	}
	v.Original = warc.Original{
		URL: r.Target(), At: original.At, ID: fields.Get("WARC-Record-ID"),
		Digest: cmp.Or(fields.Get("WARC-Payload-Digest"), original.Digest),
	}
	if v.IsRevisit() {
		v.Header, err = a.ownHeader(ctx, v.Capture)
	}
	if v.Header == nil {
		v.Header = r.header()
	}
	return v, err
}
