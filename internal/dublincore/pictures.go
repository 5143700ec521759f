package dublincore

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Pictures gives the upload that a reader at that place may see with each entry,
// where there is one. A thumbnail counts as a capture of what it shows, made when it was.
func (d *Desk) Pictures(
	ctx context.Context, entries []Entry, inReadingRoom bool,
) (pictures map[audit.Object]int64, err error) {
	defer fault.Wrap(&err, "find pictures")
	ids := map[audit.Kind][]int64{}
	for _, e := range entries {
		ids[e.Of.Kind] = append(ids[e.Of.Kind], e.Of.ID)
	}
	if pictures, err = d.thumbnails(ctx, ids[audit.Resource], inReadingRoom); err != nil {
		return nil, err
	}
	collections, err := d.resources.CollectionsByID(ctx, ids[audit.Collection])
	for _, c := range collections {
		pictures[c.Object()] = c.PictureID
	}
	return pictures, err
}

func (d *Desk) thumbnails(
	ctx context.Context, ids []int64, inReadingRoom bool,
) (map[audit.Object]int64, error) {
	pictures := map[audit.Object]int64{}
	list, err := d.resources.Resources(ctx, ids)
	if err != nil {
		return nil, err
	}
	list = slices.DeleteFunc(list, func(r resources.Resource) bool {
		return r.Thumbnail.URL.IsZero()
	})
	rules, err := d.access.RulesOfAll(ctx, postgres.Map(list, func(r resources.Resource) weburl.URL {
		return r.Thumbnail.URL
	}))
	for i, own := range rules {
		if t := list[i].Thumbnail; own.Decide(t.TakenAt).Admits(inReadingRoom) {
			pictures[list[i].Object()] = t.PictureID
		}
	}
	return pictures, err
}
