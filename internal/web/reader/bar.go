package reader

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/readerviews"
)

// barCaptures is how many captures the bar's chart has at most, on each side.
const barCaptures = 2000

func (s site) bar(c web.Context, shown admission) (_ []byte, err error) {
	bar := readerviews.Timeline{Capture: shown.Capture, Note: shown.note, Proxied: s.proxied}
	if bar.Times, err = s.Access.TimesAround(c.Ctx(), shown.Capture, barCaptures); err != nil {
		return nil, err
	}
	if bar.Record, err = s.Records.PathOfRecordOver(c.Ctx(), shown.URL); err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = readerviews.Bar(bar).Render(c.Ctx(), &page)
	return toASCII(page.String()), err
}

// toASCII writes other letters as references, which mean the same in whatever
// charset the archived page has.
func toASCII(markup string) []byte {
	ascii := make([]byte, 0, len(markup))
	for _, r := range markup {
		if r < utf8.RuneSelf {
			ascii = append(ascii, byte(r))
		} else {
			ascii = fmt.Appendf(ascii, "&#%d;", r)
		}
	}
	return ascii
}

func (s site) cite(c web.Context) error {
	request, err := replay.ParsePath(strings.TrimPrefix(requestPath(c), "/_wa/cite"))
	if err != nil {
		return err
	}
	shown, found, err := s.admitted(c, request)
	if !found || err != nil {
		return err
	}
	cited := readerviews.Citation{Capture: shown.Capture, Today: s.Clock.Now()}
	if mayBeHTML(shown.MediaType) {
		// Without a title it is cited by its address.
		text, _ := s.Search.TextOf(c.Ctx(), shown.Capture)
		cited.Title = text.Title
	}
	return c.Show(readerviews.Cite(cited))
}
