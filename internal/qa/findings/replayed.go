package findings

import (
	"path"
	"slices"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Replayed is how a page came out of replay. Each likeness is a percentage, or -1 if there
// was nothing to compare with.
type Replayed struct {
	URL     string `json:"url"`
	Picture int64  `json:"picture"`
	Text    int64  `json:"text"`
	// Asked counts what it loaded, and Missed is what of that the archive lacks.
	Asked  int64    `json:"asked"`
	Missed []string `json:"missed,omitempty"`
}

func (c Case) ofReplay() (list List) {
	misses := Finding{Kind: ReplayMisses}
	for _, page := range c.Replayed {
		for kind, likeness := range map[Kind]int64{LooksDifferent: page.Picture, TextLost: page.Text} {
			if likeness >= 0 && likeness < c.Thresholds.Of(Likeness) {
				list = append(list, Finding{Kind: kind, Count: likeness, Examples: []string{page.URL}})
			}
		}
		misses.Of, misses.Examples = misses.Of+page.Asked, append(misses.Examples, page.Missed...)
	}
	slices.Sort(misses.Examples)
	misses.Examples = slices.Compact(misses.Examples)
	misses.Count = int64(len(misses.Examples))
	if c.Thresholds.reached(MissingShare, misses.Count, misses.Of) {
		misses.Examples = misses.Examples[:min(misses.Count, maxExamples)]
		list = append(list, misses)
	}
	return list
}

// Matters reports whether a reader would miss a file that replay could not give a page.
func Matters(missed, page weburl.URL) bool {
	class := classByName(missed)
	return !icon.MatchString(missed.Path()) &&
		(missed.Site() == page.Site() ||
			path.Ext(missed.Path()) != "" && (class == Styles || class == Images))
}
