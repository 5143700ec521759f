package archive

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// View is what a browser saw of a page when it was captured.
type View struct {
	URL weburl.URL
	At  time.Time
	// Picture and Text are records. Either may be zero.
	Picture, Text Place
}

// viewOf is for the entry of a screenshot or a text.
func viewOf(e cdxj.Entry, fileID, base int64) (row db.AddPageViewsParams, is bool) {
	address, isPicture := strings.CutPrefix(e.URL, warc.ViewPrefix)
	address, isText := strings.CutPrefix(address, warc.TextPrefix)
	if isPicture == isText || e.Type != "resource" || e.Damage != nil || e.Length == 0 || base < 0 {
		return row, false
	}
	u, err := parseTarget(address)
	return db.AddPageViewsParams{
		CapturedAt: e.At.Truncate(time.Second), FileID: fileID, IsText: isText,
		RecordOffset: base + e.Offset, RecordLength: e.Length, URLKey: storedKey(u.Key()),
	}, err == nil
}

// ViewOf finds the view that goes with the capture of a page at a time, or gives fault.ErrNotFound.
func (a *Archive) ViewOf(ctx context.Context, u weburl.URL, at time.Time) (v View, err error) {
	defer fault.Wrap(&err, "find the screenshot of %s", u)
	const later = 10 * time.Minute // Browsertrix dates it by when it was taken.
	rows, err := db.New(a.pool).PageViews(ctx, db.PageViewsParams{
		URLKey: storedKey(u.Key()), Earliest: at.Truncate(time.Second), Latest: at.Add(later),
	})
	if len(rows) == 0 {
		return v, cmp.Or(err, fault.ErrNotFound)
	}
	v = View{URL: u, At: rows[0].CapturedAt.UTC()}
	for _, row := range rows {
		if place := (Place{row.FileID, row.RecordOffset, row.RecordLength}); row.IsText {
			v.Text = place
		} else {
			v.Picture = place
		}
	}
	return v, nil
}

const maxViewBytes = 20 << 20

// ReadView gives one of a View's records, and says whether it was made with a profile.
func (a *Archive) ReadView(ctx context.Context, p Place) (_ []byte, profiled bool, err error) {
	defer fault.Wrap(&err, "read a screenshot or its text")
	if p == (Place{}) {
		return nil, false, fault.ErrNotFound
	}
	content, name, err := a.openPlace(ctx, p)
	if err != nil {
		return nil, false, err
	}
	defer content.Close()
	records := warc.NewReader(content.SectionReader, name, p.Offset)
	defer records.Release()
	record, err := records.Next()
	if err != nil {
		return nil, false, err
	}
	block, err := io.ReadAll(io.LimitReader(record.Block, maxViewBytes))
	return block, record.IsProfiled(), err
}
