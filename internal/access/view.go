package access

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
)

// ViewOf finds the screenshot and the text of a capture, for staff. A takedown blocks them too.
func (d *Desk) ViewOf(ctx context.Context, c Capture) (archive.View, error) {
	view, err := d.archive.ViewOf(ctx, c.URL, c.At)
	if err != nil {
		return archive.View{}, err
	}
	rules, err := d.Rules(ctx, c.URL)
	if err != nil || rules.Decide(c.At).IsTakenDown() || rules.Decide(view.At).IsTakenDown() {
		return archive.View{}, cmp.Or(err, fault.ErrBlocked)
	}
	return view, nil
}
