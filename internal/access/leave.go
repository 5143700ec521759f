package access

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// MayLeave gives fault.ErrBlocked for an archive file that holds a blocked capture.
func (d *Desk) MayLeave(ctx context.Context, fileID int64) (err error) {
	defer fault.Wrap(&err, "check file %d for takedowns", fileID)
	standing, err := d.standing(ctx)
	if err != nil {
		return err
	}
	ranges := weburl.KeyRanges(postgres.Map(standing, Takedown.wholeHost)...)
	return d.archive.Within(ctx, ranges, fileID, func(batch []archive.Capture) error {
		listed, err := d.list(ctx, batch, 0)
		if slices.ContainsFunc(listed, Listed.IsTakenDown) {
			return fault.ErrBlocked
		}
		return err
	})
}

// wholeHost is where the takedown's captures may lie in the index. One such as
// /a/..;x/b is blocked with /b, but is not filed near it.
func (t Takedown) wholeHost() weburl.Scope {
	if t.Scope.Kind == weburl.Domain {
		return t.Scope
	}
	return weburl.Scope{Kind: weburl.Host, URL: t.Scope.URL}
}
