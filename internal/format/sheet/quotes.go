package sheet

import (
	"errors"
	"io"
	"strings"
)

// quoted reads a cell from just after its opening quote, through as many lines
// as it takes. The rest is empty or begins with the separator.
func (r *records) quoted(text string, room *int) (cell, rest string, err error) {
	var b strings.Builder
	for rest = text; ; {
		part, after, found := strings.Cut(rest, `"`)
		b.WriteString(part)
		switch {
		case !found:
			if rest, err = r.continuation(room); err != nil {
				return "", "", err
			}
			b.WriteByte('\n')
		case strings.HasPrefix(after, `"`):
			b.WriteByte('"')
			rest = after[1:]
		default:
			return r.closeQuote(text, b.String(), after)
		}
	}
}

func (r *records) continuation(room *int) (string, error) {
	line, err := r.line()
	if *room -= len(line) + 1; errors.Is(err, io.EOF) || *room < 0 {
		return "", &Error{Row: r.number, Cause: CauseUnclosedQuote}
	}
	return line, err
}

// closeQuote ends a quoted cell. If words follow the quote, as in `"Best" pages`,
// the quotes were part of the text, provided that they enclose no separator.
func (r *records) closeQuote(text, content, after string) (cell, rest string, err error) {
	words, _, _ := strings.Cut(after, r.separator)
	rest = after[len(words):]
	switch {
	case trim(words) == "":
		return content, rest, nil
	case strings.ContainsAny(content, r.separator+"\n"):
		return "", "", &Error{Row: r.number, Cause: CauseUnclosedQuote}
	default:
		return `"` + strings.TrimSuffix(text, rest), rest, nil
	}
}
