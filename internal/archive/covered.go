package archive

import (
	"context"
	"errors"
	"slices"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Covered calls visit with the captures that the scopes cover, a batch at a time. Nothing
// ties a capture to a resource, so a resource finds those from before its time too.
func (a *Archive) Covered(
	ctx context.Context, scopes []weburl.Scope, visit func([]Capture) error,
) error {
	return a.covered(ctx, scopes, db.CapturesWithinParams{AtMost: withinBatch}, visit)
}

func (a *Archive) covered(
	ctx context.Context, scopes []weburl.Scope, from db.CapturesWithinParams,
	visit func([]Capture) error,
) error {
	keys := postgres.Index(scopes, weburl.Scope.Key)
	outside := func(c Capture) bool {
		return !slices.ContainsFunc(c.URL.ScopeKeys(), func(key string) bool {
			return !keys[key].URL.IsZero()
		})
	}
	return a.within(ctx, weburl.KeyRanges(scopes...), from, func(batch []Capture) error {
		return visit(slices.DeleteFunc(batch, outside))
	})
}

// PageCovered gives up to limit of the captures that Covered visits, from a
// bookmark on. Its own bookmark is empty after the last.
func (a *Archive) PageCovered(
	ctx context.Context, scopes []weburl.Scope, bookmark string, limit int,
) (page []Capture, next string, err error) {
	defer fault.Wrap(&err, "list the captures in scopes")
	b := ParseBookmark(bookmark)
	from := db.CapturesWithinParams{
		URLKey: b.Key, CapturedAt: b.At, FileID: b.FileID, RecordOffset: b.Offset,
		AtMost: int64(limit + 1),
	}
	err = a.covered(ctx, scopes, from, func(batch []Capture) error {
		if page = append(page, batch...); len(page) > limit {
			return ErrEnough
		}
		return nil
	})
	if !errors.Is(err, ErrEnough) {
		return page, "", err
	}
	return page[:limit], page[limit-1].Bookmark().String(), nil
}
