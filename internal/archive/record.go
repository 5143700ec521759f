package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/store"
	"github.com/waadmin/waadmin/internal/weburl"
)

var errWrongRecord = errors.New("its file holds another record at that offset")

// openRecord is a record that is being read from its file.
type openRecord struct {
	*warc.Record
	warc.Message
	records *warc.Reader
	content *store.Content
}

func (a *Archive) openPlace(ctx context.Context, p Place) (_ *store.Content, name string, _ error) {
	at, err := db.New(a.pool).FileLocation(ctx, p.FileID)
	if err != nil {
		return nil, "", err
	}
	f := File{Sum: store.Sum{Name: at.Name}, Path: string(at.Path)}
	content, err := a.open(ctx, f, store.Span{Offset: p.Offset, Length: p.Length})
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", f.Name, err)
	}
	return content, f.Name, nil
}

// openRecord reads a record's header. Access was decided for u, so a record
// of any other address is refused.
func (a *Archive) openRecord(ctx context.Context, p Place, u weburl.URL) (*openRecord, error) {
	content, name, err := a.openPlace(ctx, p)
	if err != nil {
		return nil, err
	}
	r := &openRecord{content: content, records: warc.NewReader(content.SectionReader, name, p.Offset)}
	if r.Record, err = r.records.Next(); err != nil {
		return nil, errors.Join(
			fmt.Errorf("%s at offset %d: %w", name, p.Offset, unexpected(err)), r.Close(),
		)
	}
	if target := r.Target(); target != u.String() {
		if found, err := parseTarget(target); err != nil || found != u {
			return nil, errors.Join(fmt.Errorf("%s: %w", name, errWrongRecord), r.Close())
		}
	}
	return r, nil
}

// openReply reads a capture's record up to its payload.
func (a *Archive) openReply(ctx context.Context, c Capture) (r *openRecord, _ error) {
	err := a.eitherCopy(func(a *Archive) (err error) {
		r, err = a.openRecord(ctx, c.Place, c.URL)
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.Message, err = r.ReadMessage(); err != nil && !c.Flawed {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *openRecord) Close() error {
	if r.records == nil {
		return nil
	}
	r.records.Release()
	r.records = nil
	return r.content.Close()
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return warc.ErrCutShort
	}
	return err
}

// CopyRecord writes the record at a place, which is a capture's own or its request's,
// as a gzip member. It fails for one that has become damaged since it was indexed.
func (a *Archive) CopyRecord(
	ctx context.Context, w io.Writer, encoder *warc.Encoder, c Capture, p Place,
) (err error) {
	defer fault.Wrap(&err, "copy the capture of %s", c.URL)
	return a.eitherCopy(func(a *Archive) error { return a.copyRecord(ctx, w, encoder, c, p) })
}

func (a *Archive) copyRecord(
	ctx context.Context, w io.Writer, encoder *warc.Encoder, c Capture, p Place,
) error {
	r, err := a.openRecord(ctx, p, c.URL)
	if err != nil {
		return err
	}
	defer r.Close()
	var rot error
	err = encoder.Copy(w, r.records, a.config.WorkDir, func(_ int64, damage error) bool {
		known := warc.LeavesReadable(damage) && (c.Flawed || p != c.Place)
		if damage != nil && !known {
			rot = fmt.Errorf("%w; the file has changed, see `waadmin verify`", damage)
		}
		return rot == nil
	})
	return cmp.Or(err, rot)
}
