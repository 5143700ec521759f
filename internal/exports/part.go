package exports

import (
	"cmp"
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/exports/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/weburl"
)

// part is the captures of one object.
type part struct {
	title string
	each  func(visit func([]archive.Capture) error) error
}

func (d *Desk) partOf(ctx context.Context, by accounts.User, of audit.Object) (part, error) {
	switch of.Kind {
	case audit.Run:
		return d.ofRun(ctx, by, of.ID)
	case audit.Resource:
		r, err := d.Resources.Resource(ctx, of.ID)
		return d.covered(ctx, r.Title, r.Scopes()), err
	case audit.Collection:
		return d.ofCollection(ctx, of.ID)
	}
	return part{}, fault.ErrNotFound
}

func (d *Desk) ofRun(ctx context.Context, by accounts.User, id int64) (part, error) {
	run, err := d.Harvests.Run(ctx, id)
	if err == nil && run.Kind == harvests.Domain { // It would tell the registrar's list.
		err = by.May(accounts.Harvest)
	}
	if err != nil {
		return part{}, err
	}
	files, err := db.New(d.Pool).ArchiveFilesOfRun(ctx, id)
	return part{run.Name(), func(visit func([]archive.Capture) error) error {
		for _, file := range files {
			captures, err := d.Archive.OfFile(ctx, file)
			if err == nil {
				err = visit(captures)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}}, err
}

func (d *Desk) ofCollection(ctx context.Context, id int64) (part, error) {
	collection, err := d.Resources.Collection(ctx, id)
	if err != nil {
		return part{}, err
	}
	scopes, err := d.Resources.ScopesOfCollection(ctx, id)
	return d.covered(ctx, cmp.Or(collection.Title.CS, collection.Title.EN), scopes), err
}

func (d *Desk) covered(ctx context.Context, title string, scopes []weburl.Scope) part {
	return part{title, func(visit func([]archive.Capture) error) error {
		return d.Archive.Covered(ctx, scopes, visit)
	}}
}
