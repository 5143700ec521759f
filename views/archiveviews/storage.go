package archiveviews

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/system/store"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/ui"
)

// Storage is what the storage page shows.
type Storage struct {
	archive.Figures
	archive.Forecast
	Store, Second store.Store
	Checks        []fixity.Check
	History       desk.History
	Now           time.Time
}

// growth gives the archive's size at the end of each month, the newest first.
func (s Storage) growth() (bars []ui.Bar) {
	size, added := s.Bytes, s.Growth
	month := time.Date(s.Now.UTC().Year(), s.Now.UTC().Month(), 1, 0, 0, 0, 0, time.UTC)
	for ; len(added) > 0 && len(bars) < ui.ChartBars; month = month.AddDate(0, -1, 0) {
		bars = append(bars, ui.Bar{Label: month.Format("1/2006"), Value: size, Href: "/archive/files"})
		for len(added) > 0 && !added[len(added)-1].Month.Before(month) {
			size, added = size-added[len(added)-1].Bytes, added[:len(added)-1]
		}
	}
	return bars
}

// namedShare is a row of a table of shares.
type namedShare struct {
	name string
	archive.Share
}

// types gives the media types that take the most room, and then all others as one without a name.
func (s Storage) types() (rows []namedShare) {
	const named = 10
	names := slices.SortedFunc(maps.Keys(s.ByType), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.ByType[b].Bytes, s.ByType[a].Bytes), cmp.Compare(a, b))
	})
	var others archive.Share
	for _, name := range names {
		if name != "" && len(rows) < named {
			rows = append(rows, namedShare{name, s.ByType[name]})
		} else {
			others = others.Plus(s.ByType[name])
		}
	}
	if others.Captures > 0 {
		rows = append(rows, namedShare{"", others})
	}
	return rows
}

// years gives the newest first.
func (s Storage) years() (rows []namedShare) {
	for _, year := range slices.Backward(slices.Sorted(maps.Keys(s.ByYear))) {
		row := namedShare{name: strconv.Itoa(year)}
		for _, share := range s.ByYear[year] {
			row.Share = row.Plus(share)
		}
		rows = append(rows, row)
	}
	return rows
}
