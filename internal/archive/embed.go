package archive

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/postgres"
)

// embedOf leaves out what a page of the embed's own host has asked for, which is most.
func embedOf(e cdxj.Entry, fileID int64) (row db.AddEmbedsParams, kept bool) {
	u, err := parseTarget(e.URL)
	via, failure := parseTarget(e.Via)
	if err != nil || failure != nil || e.Damage != nil || e.EmbedSteps == 1 && u.SharesHost(via) {
		return row, false
	}
	return db.AddEmbedsParams{
		CapturedAt: e.At.Truncate(time.Second), FileID: fileID,
		URLKey: storedKey(u.Key()), ViaKey: storedKey(via.Key()), Via: via.String(),
	}, true
}

// Embedders gives, for each capture, those for whose sake a crawler fetched it: the
// pages, style sheets or scripts that embed it, or the redirects that led to it.
func (a *Archive) Embedders(ctx context.Context, captures []Capture) (_ [][]Capture, err error) {
	defer fault.Wrap(&err, "find what embeds a capture")
	rows, err := db.New(a.pool).Embedders(ctx, db.EmbeddersParams{
		URLKeys: postgres.Map(captures, func(c Capture) string { return c.Key }),
		Times:   postgres.Map(captures, func(c Capture) time.Time { return c.At }),
	})
	embedders := make([][]Capture, len(captures))
	for _, row := range rows {
		c, err := captureOf(row.Capture)
		if err != nil {
			return nil, err
		}
		embedders[row.Place-1] = append(embedders[row.Place-1], c)
	}
	return embedders, err
}
