package archive

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// ProfiledTimes gives, for each address, the times of its captures that were made with a profile.
func (a *Archive) ProfiledTimes(ctx context.Context, urls []weburl.URL) ([][]time.Time, error) {
	keys := postgres.Map(urls, func(u weburl.URL) string { return storedKey(u.Key()) })
	rows, err := db.New(a.pool).ProfiledTimes(ctx, keys)
	byKey := map[string][]time.Time{}
	for _, row := range rows {
		byKey[row.URLKey] = append(byKey[row.URLKey], row.CapturedAt)
	}
	return postgres.Map(keys, func(key string) []time.Time { return byKey[key] }), err
}

// ProfiledHosts gives each host that has such a capture.
func (a *Archive) ProfiledHosts(ctx context.Context) ([]weburl.Scope, error) {
	origins, err := db.New(a.pool).ProfiledOrigins(ctx)
	if err != nil {
		return nil, err
	}
	return postgres.TryMap(origins, func(origin string) (weburl.Scope, error) {
		u, err := weburl.Parse(origin)
		return weburl.Scope{Kind: weburl.Host, URL: u}, err
	})
}

// profiledOf files the answer to a POST under its address, by which access is decided.
func profiledOf(row db.AddCapturesParams) db.AddProfiledParams {
	u := weburl.MustParse(row.URL) // The row has it from a parsed one.
	return db.AddProfiledParams{
		CapturedAt: row.CapturedAt, FileID: row.FileID, URLKey: storedKey(u.Key()), Origin: u.Origin(),
	}
}
