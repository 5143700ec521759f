package search

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/format/robots"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/search/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

// kindOf goes by the name where the server did not know the type, and takes a reply
// without any for a page, until its first bytes are seen.
func kindOf(c archive.Capture) extract.Kind {
	isVague := c.MediaType == "" || strings.HasSuffix(c.MediaType, "/octet-stream")
	switch {
	case isVague && strings.EqualFold(path.Ext(c.URL.Path()), ".pdf"):
		return extract.PDF
	case c.MediaType == "":
		return extract.HTML
	}
	return extract.KindOf(c.MediaType)
}

func mayHaveText(c archive.Capture) bool {
	return c.Status == http.StatusOK && !c.IsAnswer() && !access.IsEmbeddable(c) &&
		c.URL.Path() != robots.Path && kindOf(c) != ""
}

// take indexes those of the captures that are wanted. Doing so again changes nothing.
func (d *Desk) take(ctx context.Context, captures []archive.Capture) error {
	const bytesAtOnce = 8 << 20
	captures = slices.DeleteFunc(slices.Clone(captures), func(c archive.Capture) bool {
		return !mayHaveText(c)
	})
	settings, err := d.Settings(ctx)
	if err != nil || len(captures) == 0 {
		return err
	}
	rules, err := d.Access.RulesByURL(ctx, postgres.Map(captures, func(c archive.Capture) weburl.URL {
		return c.URL
	}))
	if err != nil {
		return err
	}
	var batch []Reading
	var size int
	for _, c := range captures {
		contracted := slices.ContainsFunc(rules[c.URL].Contracts,
			func(contract contracts.Contract) bool { return contract.Status.Signed() })
		if !contracted && !settings.Everything {
			continue
		}
		r, err := d.read(ctx, Reading{Capture: c, Contracted: contracted})
		if errors.Is(err, archive.ErrNoOriginal) {
			continue // The fixity check reports it.
		}
		if batch, size = append(batch, r), size+len(r.Body); err == nil && size > bytesAtOnce {
			batch, size, err = nil, 0, d.Add(ctx, batch)
		}
		if err != nil {
			return err
		}
	}
	return d.Add(ctx, batch)
}

// read fails only where another try may go better.
func (d *Desk) read(ctx context.Context, r Reading) (Reading, error) {
	original, err := d.Archive.Original(ctx, r.Capture)
	if err != nil {
		return r, err
	}
	r.MediaType, r.Record = cmp.Or(r.MediaType, original.MediaType), original.Place
	known, err := db.New(d.Pool).Extraction(
		ctx, db.ExtractionParams{FileID: r.Record.FileID, RecordOffset: r.Record.Offset},
	)
	if r.known = known; !errors.Is(err, pgx.ErrNoRows) {
		return r, err
	}
	r.Text, err = d.TextOf(ctx, r.Capture)
	if err == nil || ctx.Err() != nil {
		return r, ctx.Err()
	}
	for known, cause := range causes {
		if errors.Is(err, known) {
			r.Cause = cause
			return r, nil
		}
	}
	r.Cause = Unreadable
	return r, d.Archive.CheckStore(ctx)
}

// TextOf reads a capture's text, whoever may see it.
func (d *Desk) TextOf(ctx context.Context, c archive.Capture) (extract.Text, error) {
	kind := kindOf(c)
	if kind == "" {
		return extract.Text{}, nil
	}
	document, err := d.Archive.Open(ctx, c)
	if err != nil {
		return extract.Text{}, err
	}
	defer document.Body.Close()
	body, err := replay.Decoded(document)
	if err != nil {
		return extract.Text{}, err
	}
	if kind == extract.PDF {
		return d.PDFs.Read(ctx, body)
	}
	return extract.Markup(kind, document.Header.Get("Content-Type"), body)
}
