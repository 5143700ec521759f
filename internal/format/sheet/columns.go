package sheet

import (
	"cmp"
	"slices"
)

// Column is a column that the caller wants. A header may give its name or an
// alias in any case, with or without diacritics, spaces and punctuation.
type Column struct {
	Name     string
	Aliases  []string
	Required bool
	// Address marks a column of web addresses, where a hyperlink yields its target.
	// If no column has it, the first required one is taken to.
	Address bool
	// Title marks the column for the words beside the addresses, where no header tells.
	Title bool
	// Date marks a column where Get gives a typed date as YYYY-MM-DD. It leaves as typed
	// what is no date or could be two, such as 3/4/2024.
	Date bool
}

// wanted is the caller's columns, with the parts that some of them play.
type wanted struct {
	all   []Column
	names names
	// key is the first required column, or else the first. A plain list holds it.
	key string
	// address is the column that is looked for by its contents. It may be "".
	address, title string
}

func newWanted(columns []Column) wanted {
	w := wanted{all: slices.Clone(columns), names: namesOf(columns)}
	first := func(is func(Column) bool) string {
		if i := slices.IndexFunc(w.all, is); i >= 0 {
			return w.all[i].Name
		}
		return ""
	}
	w.key = cmp.Or(missing[int](columns, nil), first(func(Column) bool { return true }))
	if first(func(c Column) bool { return c.Address }) == "" {
		for i, column := range w.all {
			w.all[i].Address = column.Name == w.key
		}
	}
	w.address = first(func(c Column) bool { return c.Address && (c.Required || c.Name == w.key) })
	w.title = first(func(c Column) bool { return c.Title })
	return w
}

// missing is the first required column that is not found, or "".
func missing[T any](columns []Column, found map[string]T) string {
	for _, column := range columns {
		if _, has := found[column.Name]; column.Required && !has {
			return column.Name
		}
	}
	return ""
}

// Names lists the columns' names, as the headings of an export.
func Names(columns []Column) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}
