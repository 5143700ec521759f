package archive

import (
	"context"
	"errors"

	"github.com/waadmin/waadmin/internal/archive/db"
)

func (a *Archive) index(context.Context, *db.Queries, File) (File, error) {
	return File{}, errors.ErrUnsupported
}
