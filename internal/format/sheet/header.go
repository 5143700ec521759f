package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// names maps each folded name and alias to its column's Name.
type names map[string]string

func namesOf(columns []Column) names {
	known := names{}
	for _, column := range columns {
		for _, alias := range column.Aliases {
			known[fold(alias)] = column.Name
		}
	}
	for _, column := range columns {
		known[fold(column.Name)] = column.Name
	}
	delete(known, "")
	return known
}

// fold keeps letters and digits, in lower case and without diacritics.
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(heading))
}

// claims lists, for each column that a row names, the positions that name it.
func (n names) claims(rec record) map[string][]int {
	claims := map[string][]int{}
	for i, cell := range rec.cells {
		if name, known := n[fold(cell)]; known {
			claims[name] = append(claims[name], i)
		}
	}
	return claims
}

// namedHeader finds the row that names most columns. A better header has a
// greater rank, and the rank is nil if no row names any.
func (s sample) namedHeader(columns wanted) (header record, rank []int) {
	for _, row := range s.rows {
		claims := columns.names.claims(row)
		complete := 0
		if missing(columns.all, claims) == "" {
			complete = 2
		}
		if row.comment && (row.at(0) != "#" || complete == 0) { // A lone # heads the rows' numbers.
			complete--
		}
		if len(claims) == 0 || complete < 0 || s.isData(row, claims, columns) {
			continue
		}
		// Among rows of data, a stray "Name" or "Note" is no header.
		if complete == 0 && s.firstAddress > 0 && row.number > s.firstAddress {
			continue
		}
		// A title is narrower than the header below it, and a row of data is not.
		if rank != nil && complete <= rank[0] && row.width() <= header.width() {
			continue
		}
		own := []int{complete, len(claims), -row.number, len(row.cells)}
		if slices.Compare(own, rank) > 0 {
			header, rank = row, own
		}
	}
	return header, rank
}

// mapHeader gives each column its position. Where two headings stand for one
// column, addresses count first, and then the column's own name.
func (s sample) mapHeader(header record, columns wanted) (positions map[string]int, err error) {
	positions = map[string]int{}
	claims := columns.names.claims(header)
	for _, column := range columns.all {
		rivals := claims[column.Name]
		if column.Address {
			rivals = prefer(rivals, func(i int) bool { return s.addresses[i] > 0 })
		}
		rivals = prefer(rivals, func(i int) bool { return fold(header.at(i)) == fold(column.Name) })
		if len(rivals) > 0 {
			positions[column.Name] = rivals[0]
		}
		if len(rivals) > 1 && err == nil {
			err = &Error{Row: header.number, Cause: CauseDuplicateColumn, Detail: column.Name}
		}
	}
	return positions, err
}

// prefer keeps the positions that pass, unless none does.
func prefer(positions []int, pass func(int) bool) []int {
	kept := slices.DeleteFunc(slices.Clone(positions), func(i int) bool { return !pass(i) })
	if len(kept) == 0 {
		return positions
	}
	return kept
}

// isData tells a row with an address, in which some cell happens to be a column's
// name. A heading such as dc.title looks like a host, so other signs count first.
func (s sample) isData(row record, claims map[string][]int, columns wanted) bool {
	if slices.ContainsFunc(claims[columns.address], func(i int) bool { return s.addresses[i] > 0 }) {
		return false
	}
	for i := range s.addresses {
		cell := row.at(i)
		if isWebAddress(cell) ||
			len(claims) == 1 && looksLikeAddress(cell) && columns.names[fold(cell)] == "" {
			return true
		}
	}
	return false
}

// Named gives the Name of the column that a heading stands for, or "".
func Named(columns []Column, heading string) string { return namesOf(columns)[fold(heading)] }
