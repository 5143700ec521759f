package texts

import (
	"errors"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
)

// Problem says what is wrong with a value.
func (l Locale) Problem(p fault.Problem) string { return l.T("problem."+p.Code, p.Args...) }

// Problems says what is wrong with an input, naming each field, on one line.
func (l Locale) Problems(problems fault.Invalid) string {
	var parts []string
	for _, field := range problems.Fields() {
		text := l.Problem(problems[field])
		if field != fault.Whole {
			text = field + ": " + text
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

// Unreadable says why a file was refused.
func (l Locale) Unreadable(err *sheet.Error) string {
	text := l.T("unreadable."+string(err.Cause), err.Detail)
	if err.Row == 0 {
		return text
	}
	return l.T("unreadable.in_row", strconv.Itoa(err.Row), text)
}

// Error is an error's message, with any bad input in it put into words.
func (l Locale) Error(err error) string {
	if problems, ok := errors.AsType[fault.Invalid](err); ok {
		return strings.Replace(err.Error(), problems.Error(), l.Problems(problems), 1)
	}
	return err.Error()
}
