package fault

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"
)

// Language reads an ISO 639 code, such as the "cze" of library catalogues, or
// a language's name in English, Czech or itself. It gives the shortest code.
func (v Invalid) Language(name, text string) string {
	if text == "" {
		return ""
	}
	if code, named := languageNames()[strings.ToLower(text)]; named {
		return code
	}
	tag, err := language.All.Parse(text)
	base, confidence := tag.Base()
	if err != nil || confidence != language.Exact {
		v.Add(name, "language")
		return ""
	}
	return base.String()
}

// Languages lists the codes of ISO 639-1.
var Languages = sync.OnceValue(func() (codes []string) {
	for _, base := range language.Supported.BaseLanguages() {
		tag, err := language.All.Parse(base.String())
		if code := base.String(); err == nil && len(code) == 2 && tag.String() == code {
			codes = append(codes, code)
		}
	}
	return codes
})

// NamedLanguages adds to Languages the longer codes that have a name in Czech.
var NamedLanguages = sync.OnceValue(func() []string {
	codes := slices.Clone(Languages())
	for _, base := range display.Values.BaseLanguages() {
		tag, err := language.All.Parse(base.String())
		code := base.String()
		if err == nil && len(code) == 3 && tag.String() == code && code != "und" &&
			display.Czech.Languages().Name(tag) != "" {
			codes = append(codes, code)
		}
	}
	return codes
})

var languageNames = sync.OnceValue(func() map[string]string {
	// The country's code is what Czech lists often give for the language.
	names := map[string]string{"cz": "cs", "česky": "cs", "anglicky": "en"}
	for _, code := range slices.Backward(NamedLanguages()) {
		for _, namer := range []display.Namer{
			display.Self, display.English.Languages(), display.Czech.Languages(),
		} {
			// A name as short as a code would hide that code.
			if name := namer.Name(language.Make(code)); len(name) > 3 {
				names[strings.ToLower(name)] = code
			}
		}
	}
	return names
})

var issnForm = regexp.MustCompile(`^(?:E?-?ISSN:?)?(\d{4})\p{Pd}?(\d{3}[\dX])$`)

// ISSN reads an ISSN as people type it, and gives it as "1234-567X".
func (v Invalid) ISSN(name, text string) string {
	if text == "" {
		return ""
	}
	parts := issnForm.FindStringSubmatch(strings.ToUpper(strings.Join(strings.Fields(text), "")))
	if parts == nil {
		v.Add(name, "issn")
		return ""
	}
	sum := 0
	for i, digit := range parts[1] + parts[2] {
		sum += (8 - i) * strings.IndexRune("0123456789X", digit)
	}
	if sum%11 != 0 {
		v.Add(name, "issn_check")
		return ""
	}
	return parts[1] + "-" + parts[2]
}

// Period reads a first and a last day, each of which may be empty.
func (v Invalid) Period(startName, start, endName, end string) (from, until *time.Time) {
	from, until = v.Date(startName, start), v.Date(endName, end)
	if from != nil && until != nil && until.Before(*from) {
		v.Add(endName, "end_before_start")
	}
	return from, until
}

// Flag reads a yes or a no as a spreadsheet holds it. Empty text is no.
func (v Invalid) Flag(name, text string) bool {
	switch strings.ToLower(strings.TrimSuffix(norm.NFKC.String(text), ".")) {
	case "yes", "y", "true", "1", "x", "ano", "a", "pravda":
		return true
	case "no", "n", "false", "0", "", "ne", "nepravda":
	default:
		v.Add(name, "not_a_choice", "yes, no")
	}
	return false
}

// Count reads a whole number from 0 to most. Empty text is 0.
func (v Invalid) Count(name, text string, most int) int {
	n, err := strconv.Atoi(cmp.Or(text, "0"))
	switch {
	case err != nil:
		v.Add(name, "number")
	case n < 0:
		v.Add(name, "too_small", 0)
	case n > most:
		v.Add(name, "too_large", most)
	default:
		return n
	}
	return 0
}
