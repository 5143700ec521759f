package crawl

import (
	"context"
	"io"
	"net/http"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Holdings is what the archive holds already. It can be asked from many goroutines.
// Whatever it cannot vouch for, it does not hold, and the reply is stored whole.
type Holdings interface {
	// Original gives a safely stored record with that very payload.
	Original(ctx context.Context, p warc.Payload) (warc.Original, bool)
	// LastVersion gives what the address answered when it was last captured.
	LastVersion(ctx context.Context, u weburl.URL) (Version, bool)
}

// Version is a stored reply of 200.
type Version struct {
	Original warc.Original
	Header   http.Header
	// Open reads the payload, and fails before its end if it is damaged.
	Open func(context.Context) (io.ReadCloser, error)
}
