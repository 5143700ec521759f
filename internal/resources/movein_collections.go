package resources

import (
	"context"
	"io"
	"strconv"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/weburl"
)

// AddCollection makes a collection of these resources. Where its parent has
// been deleted, it stands at the top.
func (m Mover) AddCollection(
	ctx context.Context, in CollectionDetails, resourceIDs []int64,
) (c Collection, err error) {
	defer fault.Wrap(&err, "move in a collection")
	tree, _, err := lockTree(ctx, m.tx, 0)
	if err != nil {
		return c, err
	}
	in.Parent = tree.Branch(in.Parent).ID
	c, problems := in.apply(c, tree)
	if err := problems.Err(); err != nil {
		return c, err
	}
	if c.ID, err = putCollection(ctx, db.New(m.tx), c); err != nil {
		return c, err
	}
	entry := m.desk.collectionEntry(m.by, "collection.import", c, audit.Diff(nil, c.fields(tree))...)
	if err := audit.Write(ctx, m.tx, entry); err != nil {
		return c, err
	}
	return c, m.desk.collectAll(ctx, m.tx, m.by, c, resourceIDs, true)
}

// Collect adds the batches that each hands over as the collection's own seeds,
// so that its list names no other address. The history gets only their number.
func (m Mover) Collect(
	ctx context.Context, c Collection, each func(add func([]weburl.Scope) error) error,
) (err error) {
	defer fault.Wrap(&err, "move in the seeds of collection %d", c.ID)
	count := 0
	err = each(func(seeds []weburl.Scope) error {
		added, err := addSeedMembers(ctx, m.tx, c.ID, seeds)
		count += len(added)
		return err
	})
	if err != nil || count == 0 {
		return err
	}
	added := audit.Change{Field: "members", To: strconv.Itoa(count)}
	return audit.Write(ctx, m.tx, m.desk.collectionEntry(m.by, "collection.collect", c, added))
}

// Image gives a collection its image, unless it has one.
func (m Mover) Image(ctx context.Context, id int64, content io.Reader) error {
	c, err := postgres.One(loadCollections(ctx, m.tx, []int64{id}))
	if err != nil || c.PictureID != 0 {
		return err
	}
	return m.desk.setImage(ctx, m.tx, m.by, c, content)
}

// Attach adds a file to a collection.
func (m Mover) Attach(ctx context.Context, id int64, in uploads.Incoming) error {
	c, err := postgres.One(loadCollections(ctx, m.tx, []int64{id}))
	if err != nil {
		return err
	}
	return m.desk.attach(ctx, m.tx, m.by, c, in)
}
