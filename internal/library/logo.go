package library

import (
	"bytes"
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/net/html/charset"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/library/db"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
)

// MaxLogo is the most bytes that a logo may have.
const MaxLogo = 1_000_000

// Logo is a picture as it was handed in. An SVG may hold scripts, so it must be served in a
// sandbox.
type Logo struct {
	Content   []byte
	MediaType string
}

// Logo gives the logo, or fault.ErrNotFound.
func (d *Desk) Logo(ctx context.Context) (_ Logo, err error) {
	defer fault.Wrap(&err, "read the logo")
	row, err := postgres.Found(db.New(d.pool).Logo(ctx))
	return Logo{row.Logo, row.LogoType}, err
}

// SetLogo replaces the logo.
func (d *Desk) SetLogo(ctx context.Context, by accounts.User, in uploads.Incoming) (err error) {
	defer fault.Wrap(&err, "replace the logo")
	content, err := io.ReadAll(io.LimitReader(in.Content, MaxLogo+1))
	logo := Logo{content, pictureType(content)}
	switch {
	case err != nil:
		return err
	case len(content) > MaxLogo:
		return fault.Field("file", "file_too_large", MaxLogo/1_000_000)
	case logo.MediaType == "":
		return fault.Field("file", "not_a_logo")
	}
	return d.putLogo(ctx, by, logo)
}

// RemoveLogo brings back the standard one.
func (d *Desk) RemoveLogo(ctx context.Context, by accounts.User) (err error) {
	defer fault.Wrap(&err, "remove the logo")
	return d.putLogo(ctx, by, Logo{})
}

func (d *Desk) putLogo(ctx context.Context, by accounts.User, logo Logo) error {
	if err := by.May(accounts.Configure); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		params := db.SetLogoParams{Logo: logo.Content, LogoType: logo.MediaType}
		if err := db.New(tx).SetLogo(ctx, params); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{
			At: d.clock.Now(), By: by.Actor(), Action: "settings.logo", Subject: Details{}.Object(),
		})
	})
}

// pictureType is empty for what no browser shows as a picture.
func pictureType(content []byte) string {
	if sniffed := http.DetectContentType(content); strings.HasPrefix(sniffed, "image/") {
		return sniffed
	}
	var svg struct {
		XMLName xml.Name `xml:"svg"`
	}
	// Drawing programs declare entities and encodings of their own.
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	if decoder.Decode(&svg) == nil {
		return "image/svg+xml"
	}
	return ""
}
