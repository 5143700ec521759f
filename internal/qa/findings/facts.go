package findings

import (
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/qa/hollow"
)

// Facts are what a result's log and home page tell. They are stored, so that it can be
// judged again under other thresholds, and be a reference for later ones.
type Facts struct {
	// First and Last are the times of its requests.
	First time.Time `json:"first,omitzero"`
	Last  time.Time `json:"last,omitzero"`
	// Documents, Bytes and Types count the good replies.
	Documents int64           `json:"documents"`
	Bytes     int64           `json:"bytes"`
	Types     map[Class]int64 `json:"types,omitempty"`

	Missing   map[Class]Share `json:"missing,omitempty"`
	Errors    Share           `json:"errors,omitzero"`
	Truncated Share           `json:"truncated,omitzero"`
	// TooLong says that the limit of a file has cut one of those off.
	TooLong bool `json:"too_long,omitempty"`
	// Patched are the first addresses that failed, and that a patch has brought.
	Patched []string `json:"patched,omitempty"`
	// Trap is the family of addresses that took the most, and its rule.
	Trap     Share  `json:"trap,omitzero"`
	TrapRule string `json:"trap_rule,omitempty"`

	Home Home `json:"home,omitzero"`
	// Alike are the many pages of one size, and Sample what one of them is.
	Alike  Share `json:"alike,omitzero"`
	Sample Home  `json:"sample,omitzero"`
	// Pages are a few, from all over the crawl, for the visual check.
	Pages []Visit `json:"pages,omitempty"`
}

// Visit is a page's capture.
type Visit struct {
	URL string    `json:"url"`
	At  time.Time `json:"at"`
}

// Share counts some addresses, and names the first.
type Share struct {
	Count    int64    `json:"count"`
	Examples []string `json:"examples,omitempty"`
}

const maxExamples = 5

func (s *Share) add(address string) {
	if s.Count++; len(s.Examples) < maxExamples {
		s.Examples = append(s.Examples, fmt.Sprintf("%.500s", address))
	}
}

// Home is what a page is.
type Home struct {
	Kind     hollow.Kind `json:"kind,omitempty"`
	Evidence string      `json:"evidence,omitempty"`
	Title    string      `json:"title,omitempty"`
	Words    Sketch      `json:"words,omitempty"`
	// LeadsTo is the other site to which it refreshes.
	LeadsTo string `json:"leads_to,omitempty"`
	// Jumps says that a script leads on to another page.
	Jumps bool `json:"jumps,omitempty"`
}

// HomeOf reads a page.
func HomeOf(p hollow.Page) (h Home) {
	if h.Kind, h.Evidence = p.Judge(); h.Kind == hollow.Content {
		h.Evidence = ""
	}
	h.Evidence, h.Title = crawl.Printable(h.Evidence), crawl.Printable(fmt.Sprintf("%.200s", p.Title))
	h.Jumps = p.Jumps
	h.Words = SketchOf(p.Title + " " + p.Text)
	return h
}
