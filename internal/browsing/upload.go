package browsing

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
)

// MaxUpload is the largest profile of Browsertrix, in bytes.
const MaxUpload = 100_000_000

// Upload gives a profile of Browsertrix its file.
func (d *Desk) Upload(
	ctx context.Context, by accounts.User, p Profile, file io.Reader,
) (err error) {
	defer fault.Wrap(&err, "upload profile %q", p.Name)
	if err := by.May(accounts.Harvest); err != nil {
		return err
	}
	if p.Engine != crawl.Browsertrix {
		return fault.ErrNotFound
	}
	content, err := io.ReadAll(io.LimitReader(file, MaxUpload+1))
	switch {
	case err != nil:
		return err
	case len(content) > MaxUpload:
		return fault.Field("file", "file_too_large", MaxUpload/1_000_000)
	case !isPackedFolder(content):
		return fault.Field("file", "not_a_profile")
	}
	return d.store(ctx, by, p, &crawl.Profile{Sites: p.Sites, Browsertrix: content})
}

// isPackedFolder reads a tar.gz file to its end, or to what is past all reason.
func isPackedFolder(content []byte) bool {
	zip, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return false
	}
	files := tar.NewReader(io.LimitReader(zip, 20*MaxUpload))
	for n := 0; ; n++ {
		if _, err := files.Next(); err != nil {
			return n > 0 && errors.Is(err, io.EOF)
		}
	}
}
