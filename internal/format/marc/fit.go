package marc

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// fit brings fields within the limits of ISO 2709, without changing its argument.
func fit(fields []field) []field {
	if frameSize+sizeOf(fields) <= maxRecordSize && !slices.ContainsFunc(fields, field.tooLong) {
		return fields
	}
	parts := make([][]field, len(fields))
	order := make([]int, len(fields))
	for i, f := range fields {
		parts[i], order[i] = f.split(), i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(fields[i].rank()-fields[j].rank(), fields[i].size()-fields[j].size())
	})
	room := maxRecordSize - frameSize
	for _, i := range order {
		if size := sizeOf(parts[i]); size <= room {
			room -= size
		} else {
			parts[i] = nil
		}
	}
	return slices.Concat(parts...)
}

func (f field) tooLong() bool { return f.size() > maxFieldSize }

// rank is lowest for the fields that a record can least do without.
func (f field) rank() int {
	switch {
	case f.isControl() || f.tag == "245":
		return 0
	case f.tag == "856":
		return 1
	}
	return 2
}

// split gives the fields that stand for f, each short enough.
func (f field) split() (parts []field) {
	if f.tag[0] != '5' || len(f.subfields) > 1 {
		return []field{f.cut()}
	}
	const room = maxFieldSize - len("  $a") - 1
	for note := f.subfields[0]; note.Value != ""; {
		head := prefix(note.Value, room)
		if space := strings.LastIndexByte(head, ' '); head != note.Value && space > room/2 {
			head = head[:space+1]
		}
		parts = append(parts, field{f.tag, f.indicators, []Subfield{{note.Code, head}}})
		note.Value = note.Value[len(head):]
	}
	return parts
}

// cut shortens the longest subfields, so that short ones such as a source code stay.
func (f field) cut() field {
	f.subfields = slices.Clone(f.subfields)
	for f.tooLong() {
		longest := 0
		for i, s := range f.subfields {
			if len(s.Value) >= len(f.subfields[longest].Value) {
				longest = i
			}
		}
		s := &f.subfields[longest]
		keep := max(len(s.Value)-(f.size()-maxFieldSize), len(s.Value)/2)
		if s.Value = prefix(s.Value, keep); s.Value == "" {
			f.subfields = slices.Delete(f.subfields, longest, longest+1)
		}
	}
	return f
}

// prefix is as many whole characters as size bytes hold.
func prefix(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}
