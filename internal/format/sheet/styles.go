package sheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// maxStyles is several times what Excel allows.
const maxStyles = 500_000

// style is as much of a cell's format as changes what the cell says.
type style struct {
	date, clock bool
	// digits is the length to which a format such as 00000000 pads a number.
	digits int
	// quoted is set where the text was typed after an apostrophe.
	quoted bool
}

func (w *workbook) readStyles(part string) error {
	custom := map[int]style{}
	var section string
	return w.parts.walk(part, func(t *tags) error {
		switch {
		case t.depth == 2 && !t.closing:
			section = string(t.name)
		case section == "numFmts" && t.opens("numFmt"):
			custom[wholeNumber(t.rawAttr("numFmtId"))] = customStyle(t.attr("formatCode"))
		case section == "cellXfs" && t.opens("xf"):
			id := wholeNumber(t.rawAttr("numFmtId"))
			s, ok := custom[id]
			if !ok {
				s = builtInStyle(id)
			}
			s.quoted = t.flag("quotePrefix")
			w.styles = append(w.styles, s)
		}
		if len(w.styles)+len(custom) > maxStyles {
			return &Error{Cause: CauseTooComplex}
		}
		return nil
	})
}

func builtInStyle(id int) style {
	within := func(low, high int) bool { return low <= id && id <= high }
	return style{
		date:  within(14, 17) || id == 22 || within(27, 31) || id == 36 || within(50, 58),
		clock: within(18, 21),
	}
}

// formatLiteral matches the parts of a number format that stand for no value.
var formatLiteral = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm`)

func customStyle(code string) style {
	if strings.Trim(code, "0") == "" {
		return style{digits: min(len(code), 30)}
	}
	code = strings.ToLower(code)
	elapsed := strings.Contains(code, "[h")
	code = formatLiteral.ReplaceAllString(code, "")
	clock := strings.ContainsAny(code, "hs")
	month := strings.Contains(code, "m") && !clock && !elapsed
	return style{date: strings.ContainsAny(code, "yd") || month, clock: clock && !elapsed}
}

// show writes a stored number as a person would read it.
func (s style) show(stored string, from1904 bool) string {
	const lastDay = 2_958_465 // 31 December 9999
	n, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil:
		return stored
	case s.date && n >= 0 && n < lastDay+1:
		return timeOf(n, from1904).Format(time.DateOnly)
	case s.clock && n >= 0 && n < 1:
		return timeOf(n, from1904).Format(time.TimeOnly)
	case !strings.ContainsAny(stored, ".eE-"):
		return fmt.Sprintf("%0*s", s.digits, stored)
	}
	// Excel shows 15 digits. Those beyond are the noise of binary fractions.
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func timeOf(days float64, from1904 bool) time.Time {
	switch {
	case from1904:
		days += 1462
	case days < 60: // Excel counts a 29 February 1900.
		days++
	}
	start := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	return time.Unix(start.Unix()+int64(math.Round(days*24*60*60)), 0).UTC()
}

// wholeNumber is -1 for what is no number, or too large a one.
func wholeNumber(digits []byte) int {
	if len(digits) == 0 || len(digits) > 9 {
		return -1
	}
	n := 0
	for _, digit := range digits {
		if digit < '0' || digit > '9' {
			return -1
		}
		n = n*10 + int(digit-'0')
	}
	return n
}
