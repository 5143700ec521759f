package sheet

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// maxLinks is a link for every row that Excel has, twice over.
const maxLinks = 2 * MaxWorkbookRows

// links are a sheet's hyperlinks. The sheet lists them below its rows, so they
// take a pass of their own.
type links struct {
	targets texts
	// ahead is sorted by top row. A link moves to current when that row is reached.
	ahead, current []link
}

type link struct{ top, bottom, left, right, target int32 }

func (w *workbook) readLinks(part string) (*links, error) {
	l := &links{targets: texts{scratch: w.scratch}}
	ids := map[string]int32{}
	err := w.parts.relations(part, func(id, kind, target string) error {
		if kind != "hyperlink" {
			return nil
		}
		if len(l.targets.ends) == maxLinks || len(id) > 100 {
			return &Error{Cause: CauseTooComplex}
		}
		ids[id] = int32(len(l.targets.ends))
		return l.targets.add(target)
	})
	if err != nil || len(ids) == 0 {
		return l, err
	}
	err = w.parts.walk(part, func(t *tags) error {
		if t.opens("hyperlink") {
			if target, ok := ids[t.attr("id")]; ok {
				return l.add(t.rawAttr("ref"), target, t.attr("location"))
			}
		}
		return nil
	})
	slices.SortStableFunc(l.ahead, func(a, b link) int { return cmp.Compare(a.top, b.top) })
	return l, err
}

// add notes a link on a cell or a range. Excel keeps a fragment apart, as the location.
func (l *links) add(ref []byte, target int32, location string) error {
	if len(l.ahead) == maxLinks {
		return &Error{Cause: CauseTooComplex}
	}
	if location != "" {
		address, err := l.targets.get(int(target))
		if err != nil {
			return err
		}
		if len(address)+len(location)+l.targets.size() > MaxUnpackedBytes {
			return overLimit(CauseUnpacksTooLarge, MaxUnpackedBytes/megabyte)
		}
		address, _, _ = strings.Cut(address, "#")
		target = int32(len(l.targets.ends))
		if err := l.targets.add(address + "#" + location); err != nil {
			return err
		}
	}
	first, last, isRange := bytes.Cut(ref, []byte(":"))
	if !isRange {
		last = first
	}
	left, top := cellAt(first)
	right, bottom := cellAt(last)
	l.ahead = append(l.ahead, link{int32(top), int32(bottom), int32(left), int32(right), target})
	return nil
}

// attach gives a row's filled cells their links. Rows must come in order.
func (l *links) attach(rec *record) error {
	row := int32(rec.number)
	for len(l.ahead) > 0 && l.ahead[0].top <= row {
		l.current, l.ahead = append(l.current, l.ahead[0]), l.ahead[1:]
	}
	l.current = slices.DeleteFunc(l.current, func(k link) bool { return k.bottom < row })
	if len(l.current) > MaxColumns {
		return &Error{Cause: CauseTooComplex}
	}
	for _, k := range l.current {
		target, err := l.targets.get(int(k.target))
		if err != nil {
			return err
		}
		for i := max(int(k.left), 0); i <= int(k.right) && i < len(rec.cells); i++ {
			if rec.cells[i] != "" {
				rec.link(i, trim(plainText(target)))
			}
		}
	}
	return nil
}
