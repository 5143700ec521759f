package portalviews

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// bars count the captures of each month, or of each year or span of years once
// the months would not fit. Each leads to its first capture.
func (s Site) bars() []ui.Bar {
	month := func(c access.Rated) int {
		at := c.At.In(s.Zone)
		return at.Year()*12 + int(at.Month()) - 1
	}
	last, first, width := month(s.Captures[0]), month(s.Captures[len(s.Captures)-1]), 1
	for last/width-first/width >= ui.ChartBars {
		width = width/12*12 + 12
	}
	bars := make([]ui.Bar, last/width-first/width+1)
	for i := range bars {
		start := (last/width - i) * width
		if bars[i].Label = strconv.Itoa(start / 12); width == 1 {
			bars[i].Label = fmt.Sprint(start%12+1, "/", bars[i].Label)
		} else if width > 12 {
			bars[i].Label += fmt.Sprint("–", (start+width)/12-1)
		}
	}
	for _, c := range s.Captures {
		bar := &bars[last/width-month(c)/width]
		bar.Value, bar.Href = bar.Value+1, s.address(c)
	}
	return bars
}

// citation follows the order of ISO 690. It names the newest capture that the
// reader can open, or else the newest.
func (s Site) citation(ctx context.Context) string {
	l := texts.In(ctx)
	sentences := []string{
		s.Best(metadata.Creator, l.Lang).Text, s.Title(l.Lang).Text + " [online]",
		s.Best(metadata.Publisher, l.Lang).Text, s.Main().URL.String(),
	}
	if issn := s.Best(metadata.ISSN, "").Text; issn != "" {
		sentences = append(sentences, "ISSN "+issn)
	}
	archive := ui.VisitOf(ctx).Identity().Name
	end := l.T("portal.cite_record", archive, s.Settings.PortalURL+s.path())
	if len(s.Captures) > 0 {
		c := s.open()
		if c.At.IsZero() {
			c = s.Captures[0]
		}
		end = l.T("portal.cite_capture", l.Day(c.At), archive, s.address(c))
	}
	var text strings.Builder
	for _, sentence := range sentences {
		if sentence != "" {
			text.WriteString(strings.TrimSuffix(sentence, ".") + ". ")
		}
	}
	return text.String() + end
}
