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

// asHeader reads a row as if it were the header.
func (n names) asHeader(rec record, separator string) layout {
	l := layout{separator: separator, header: rec, positions: map[string]int{}}
	for i, cell := range rec.cells {
		name, known := n[fold(cell)]
		if !known {
			continue
		}
		if _, taken := l.positions[name]; taken {
			l.twice = name
			continue
		}
		l.positions[name] = i
	}
	return l
}

// missing is the first required column that the header lacks, or "".
func (l layout) missing(columns []Column) string {
	i := slices.IndexFunc(columns, func(column Column) bool {
		_, has := l.positions[column.Name]
		return column.Required && !has
	})
	if i < 0 {
		return ""
	}
	return columns[i].Name
}

// declaredSeparator reads the sep= line with which a file tells Excel its separator.
func declaredSeparator(head []string) (string, bool) {
	if len(head) == 0 {
		return "", false
	}
	value, ok := strings.CutPrefix(strings.ToLower(strings.Trim(head[0], `" `)), "sep=")
	if !ok || value == "" || !strings.ContainsAny(value[:1], anySeparator+"|") {
		return "", false
	}
	return value[:1], strings.Trim(value[1:], anySeparator) == ""
}
