package sheet

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Error is a file that cannot be read with certainty, or a table that Excel cannot hold.
type Error struct {
	// Row is 0 when the fault lies with the file as a whole.
	Row    int
	Cause  Cause
	Detail string
}

func (e *Error) Error() string {
	if e.Row == 0 {
		return e.explain()
	}
	return fmt.Sprintf("row %d: %s", e.Row, e.explain())
}

func (e *Error) explain() string {
	return strings.Replace(cmp.Or(explanations[e.Cause], string(e.Cause)), "%s", e.Detail, 1)
}

func overLimit(cause Cause, limit int) *Error {
	return &Error{Cause: cause, Detail: strconv.Itoa(limit)}
}

const megabyte = 1_000_000

// excerpt shortens a cell for a message.
func excerpt(cell string) string {
	const most = 60
	if runes := []rune(cell); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return cell
}
