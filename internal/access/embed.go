package access

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"regexp"
	"slices"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/postgres"
)

// deepestEmbed is the most steps from a page, through style sheets and redirects.
const deepestEmbed = 8

var (
	embedType = regexp.MustCompile(`^(image|font|audio|video)/|^text/(css|vtt)$|script$|mpegurl$|` +
		`^application/(x-font|font-|vnd\.ms-fontobject|dash\+xml|wasm|ogg|mp4)`)
	// Servers that do not know a type name none, or one of these.
	vagueType = regexp.MustCompile(`^(|text/plain|(application|binary)/octet-stream)$`)
	embedName = regexp.MustCompile(
		`(?i)\.(woff2?|ttf|otf|eot|css|m?js|png|jpe?g|gif|webp|avif|ico|mp[34]|m4s|ts|webm|m3u8)$`)
)

// IsEmbeddable reports whether a capture can only be a part of a page. A page, a PDF or
// data never is, whatever asked for it.
func IsEmbeddable(c archive.Capture) bool {
	isRedirect := c.Status >= http.StatusMultipleChoices && c.Status < http.StatusBadRequest
	return !c.IsAnswer() && (isRedirect || embedType.MatchString(c.MediaType) ||
		vagueType.MatchString(c.MediaType) && embedName.MatchString(c.URL.Path()))
}

// MayInherit is false where the embed's own publisher has had a say against it.
func (l Listed) MayInherit() bool {
	return l.Level == ReadingRoom && IsEmbeddable(l.Capture) &&
		!slices.Contains([]Reason{Excluded, Embargoed, Profiled}, l.Reason)
}

// inherit gives each embed the most open level of the pages of other hosts for which
// the crawler fetched it.
func (d *Desk) inherit(ctx context.Context, listed []Listed, depth int) error {
	var heirs []*Listed
	for i := range listed {
		if depth > 0 && listed[i].MayInherit() {
			heirs = append(heirs, &listed[i])
		}
	}
	if len(heirs) == 0 {
		return nil
	}
	embedders, err := d.archive.Embedders(ctx,
		postgres.Map(heirs, func(l *Listed) archive.Capture { return l.Capture }))
	if err != nil {
		return err
	}
	placeOf := func(c archive.Capture) archive.Place { return c.Place }
	distinct := slices.Collect(maps.Values(postgres.Index(slices.Concat(embedders...), placeOf)))
	if len(distinct) == 0 {
		return nil
	}
	above, err := d.list(ctx, distinct, depth-1)
	byPlace := postgres.Index(above, func(l Listed) archive.Place { return l.Place })
	for i := 0; err == nil && i < len(heirs); i++ {
		heirs[i].take(postgres.Map(embedders[i], func(c archive.Capture) Listed {
			return byPlace[c.Place]
		}))
	}
	return err
}

func (l *Listed) take(embedders []Listed) {
	var best Decision
	for _, e := range embedders {
		d := e.Decision
		d.EmbeddedIn = cmp.Or(d.EmbeddedIn, e.URL)
		switch {
		case d.EmbeddedIn.SharesHost(l.URL), d.Level == Public && d.Contract.Excludes(l.URL):
		case best.Level == "" || slices.Index(Levels(), d.Level) < slices.Index(Levels(), best.Level):
			best = d
		}
	}
	if best.Level != "" {
		l.Decision = best
	}
}
