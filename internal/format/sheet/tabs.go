package sheet

import (
	"errors"
	"slices"
	"strings"
)

// table picks a sheet and lays it out. With a refusal it gives the likeliest sheet.
func (w *workbook) table(columns wanted, c Choice) (table, error) {
	var visible []tab
	for _, tab := range w.tabs {
		if !tab.hidden || tab.name == c.Sheet {
			visible = append(visible, tab)
		}
	}
	var found table
	var err error
	if i := slices.IndexFunc(visible, func(t tab) bool { return t.name == c.Sheet }); i >= 0 {
		found, err = w.start(visible[i])
	} else if found, err = w.pick(visible, columns); c.Sheet != "" && found.source != nil {
		err = &Error{Cause: CauseNoSuchSheet, Detail: excerpt(c.Sheet)}
	}
	for _, tab := range visible {
		found.sheets = append(found.sheets, tab.name)
	}
	var refusal error
	found.layout, refusal = arrange(found.sample, columns, c)
	if err == nil {
		err = refusal
	}
	return found, err
}

// start reads the first rows of a sheet.
func (w *workbook) start(tab tab) (table, error) {
	sheet, err := w.openSheet(tab.part)
	if err != nil {
		return table{}, err
	}
	rows, err := firstRows(sheet.next)
	found := table{sheet: tab.name, sample: newSample(rows, "")}
	found.source = func() (record, error) {
		if len(rows) == 0 {
			return sheet.next()
		}
		rec := rows[0]
		rows = rows[1:]
		return rec, nil
	}
	found.count = func() error { return w.countRows(tab.part) }
	return found, err
}

// How much speaks for a sheet.
const (
	blank = iota + 1
	unrelated
	headerOnly
	holdsTheData
)

func (w *workbook) pick(tabs []tab, columns wanted) (table, error) {
	var best table
	var bestClaim int
	var rivals []string
	for _, tab := range tabs {
		candidate, err := w.start(tab)
		if err != nil {
			return table{}, err
		}
		claim := claimOf(candidate.sample, columns)
		if claim > bestClaim {
			best, bestClaim = candidate, claim
		}
		if claim == holdsTheData {
			rivals = append(rivals, tab.name)
		}
	}
	if len(rivals) > 1 {
		return best, &Error{Cause: CauseSeveralSheets, Detail: strings.Join(rivals, ", ")}
	}
	return best, nil
}

func claimOf(s sample, columns wanted) int {
	l, err := arrange(s, columns, Choice{})
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Cause == CauseEmpty {
		return blank
	}
	_, mapped := l.positions[columns.key]
	switch {
	case (!mapped || l.header.number == 0) && len(s.addresses) == 0:
		return unrelated
	case len(s.below(l.header.number)) == 0:
		return headerOnly
	default:
		return holdsTheData
	}
}
