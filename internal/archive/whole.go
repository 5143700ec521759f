package archive

import (
	"context"
	"fmt"
	"io"

	"github.com/waadmin/waadmin/internal/system/store"
)

// OpenWhole opens a file wherever it lies, or else its second copy.
func (a *Archive) OpenWhole(ctx context.Context, f File) (io.ReadSeekCloser, error) {
	content, err := a.open(ctx, f, store.Span{})
	if err != nil {
		return nil, fmt.Errorf("open %q: %w", f.Name, err)
	}
	return content, nil
}
