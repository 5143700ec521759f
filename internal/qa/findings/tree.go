package findings

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Branch is a host or a folder, with all that lies under it.
type Branch struct {
	Name                     string
	Documents, Bytes, Errors int64
	parts                    map[string]*Branch
}

// A tree goes so many folders deep, and has so many parts in each.
const treeDepth, maxParts = 3, 2000

// Add counts a line under its host and its folders.
func (b *Branch) Add(l crawl.Line) {
	u, err := weburl.Parse(l.URL)
	if err != nil || !isOutcome(l) {
		return
	}
	status, _ := strconv.Atoi(l.Status)
	failed := status == 0 || status >= http.StatusBadRequest
	if failed && strings.Contains(l.Note, crawl.GuessNote) {
		return
	}
	folders := strings.SplitAfter(u.Path()[1:], "/")
	for _, name := range append([]string{u.Host()}, folders[:min(len(folders)-1, treeDepth)]...) {
		if b.parts == nil {
			b.parts = map[string]*Branch{}
		}
		if b.parts[name] == nil {
			if len(b.parts) == maxParts {
				return
			}
			b.parts[name] = &Branch{Name: name}
		}
		if b = b.parts[name]; failed {
			b.Errors++
		} else {
			b.Documents, b.Bytes = b.Documents+1, b.Bytes+l.Bytes
		}
	}
}

// Parts gives the largest few, and those with the most errors, and counts the rest.
func (b *Branch) Parts() (parts []*Branch, more int) {
	const largest, faultiest = 12, 6
	parts = slices.SortedFunc(maps.Values(b.parts), func(x, y *Branch) int {
		return cmp.Or(cmp.Compare(y.Bytes, x.Bytes), strings.Compare(x.Name, y.Name))
	})
	if len(parts) <= largest+faultiest {
		return parts, 0
	}
	slices.SortStableFunc(parts[largest:], func(x, y *Branch) int {
		return cmp.Compare(y.Errors, x.Errors)
	})
	return parts[:largest+faultiest], len(parts) - largest - faultiest
}
