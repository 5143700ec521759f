package seeder

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/uploads"
)

// fileEntry has the ledger note files apart from their owners, so that a repeat can bring them.
const fileEntry = "file "

func (m *move) moveFiles(ctx context.Context) error {
	for _, f := range [][2]string{
		{sourceModel, "screenshot"},
		{contractModel, "contract_file"},
		{externalModel, "image"},
		{attachmentModel, "file"},
	} {
		err := m.each(ctx, f[0], func(o object) error { return m.moveFile(ctx, o, o.raw(f[1])) })
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *move) moveFile(ctx context.Context, o object, name string) error {
	owner, t := m.ledger.id(o.model, o.pk), m.report.tally(filesModel)
	_, twin := m.ledger.find(twinEntry, o.key())
	switch {
	case o.model == attachmentModel:
		owner, t = m.ledger.id(internalModel, o.ref("topic_collection")), m.settle(o)
	case name == "":
		return nil
	default:
		t.Read++
	}
	if _, has := m.ledger.find(fileEntry+o.model, o.key()); has {
		t.Duplicates++
		return nil
	}
	cause, detail, err := addressShared, "", error(nil)
	// A closed source's picture must not stand on another's page.
	if o.model != sourceModel || !twin {
		cause, detail, err = m.takeFile(ctx, o, owner, name)
	}
	switch {
	case cause == "":
		t.Created++
		m.ledger.add(fileEntry+o.model, o.key(), 0)
	case o.model == attachmentModel:
		m.leave(o, cause, name, detail)
	case cause == badFile:
		m.warn(o, cause, name, detail)
		fallthrough
	default:
		t.LeftOut[cause]++
	}
	return err
}

// takeFile gives no cause if the file is stored.
func (m *move) takeFile(
	ctx context.Context, o object, owner int64, name string,
) (_ Cause, detail string, _ error) {
	if owner == 0 {
		return dangling, "", nil
	}
	if m.Media == nil {
		return noMedia, "", nil
	}
	file, err := m.open(filepath.FromSlash(name))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return badFile, "(" + failure.Err.Error() + ")", nil
	} else if err != nil {
		return badFile, "", err
	}
	defer file.Close()
	// The savepoint drops the parts of a file that is refused half way.
	err = pgx.BeginFunc(ctx, m.tx, func(pgx.Tx) error {
		return m.storeFile(ctx, o, owner, uploads.Incoming{Name: name, Content: file})
	})
	if problems, refused := errors.AsType[fault.Invalid](err); refused {
		p := problems["file"]
		return badFile, "(" + m.desk.c.Say("en", "problem."+p.Code, p.Args...) + ")", nil
	}
	if errors.Is(err, fault.ErrNotFound) {
		return dangling, "", nil
	}
	return "", "", err
}

// open refuses what lies outside the folder, by a link too, and a pipe, which would never open.
func (m *move) open(name string) (fs.File, error) {
	info, err := m.Media.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("not a plain file")}
	}
	return m.Media.Open(name)
}

func (m *move) storeFile(ctx context.Context, o object, owner int64, in uploads.Incoming) error {
	switch o.model {
	case sourceModel:
		return m.resources.Thumbnail(ctx, owner, in.Content, m.when(o, "screenshot_date"))
	case contractModel:
		return m.contracts.Attach(ctx, owner, in)
	case externalModel:
		return m.resources.Image(ctx, owner, in.Content)
	}
	return m.resources.Attach(ctx, owner, in)
}
