package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/views/texts"
)

// AsListProblem puts what is wrong inside a list of seeds on the file's field.
func AsListProblem(ctx context.Context, err error) error {
	l := texts.In(ctx)
	if bad, ok := errors.AsType[*harvests.BadSeed](err); ok {
		return fault.Field("file", "bad_seed", bad.Row, l.Problems(bad.Problems))
	}
	if bad, ok := errors.AsType[*sheet.Error](err); ok {
		return fault.Field("file", "bad_list", l.Unreadable(bad))
	}
	return err
}

// AwaitArchiveFile gives the request's body the hours that such a file may take.
func (c Context) AwaitArchiveFile() {
	// A connection's deadline goes by the real clock. If this fails the usual one holds.
	_ = http.NewResponseController(c.Response()).SetReadDeadline(time.Now().Add(12 * time.Hour))
}
