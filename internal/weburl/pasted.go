package weburl

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// Only text that is plainly an address may lose the spaces round its dots.
	spacedStart = regexp.MustCompile(`(?i)^(https?\s*:?\s*//|www\s*\.)[^/?#]*`)
	spacedMark  = regexp.MustCompile(`\s*([.:/])\s*|\s+$`)
	lostColon   = regexp.MustCompile(`(?i)^(https?)//`)

	tracking = regexp.MustCompile(`(?i)^(utm_\w+|mtm_\w+|pk_(campaign|kwd|source|medium)|` +
		`fbclid|gclid|gclsrc|gad_source|gad_campaignid|dclid|gbraid|wbraid|msclkid|yclid|twclid|` +
		`ttclid|igshid|igsh|srsltid|sznclid|mc_cid|mc_eid|mkt_tok|_ga|_gl|_hsenc|_hsmi)(=|$)`)
)

// Tidy clears a pasted address of what is no part of the site's: quotes and
// brackets round it, stray spaces in its host, and tracking parameters.
func Tidy(text string) string {
	text = unwrap(strings.TrimFunc(text, isBlank))
	if strings.ContainsFunc(text, unicode.IsSpace) {
		text = spacedStart.ReplaceAllStringFunc(text, func(start string) string {
			return spacedMark.ReplaceAllString(start, "$1")
		})
	}
	text, _, _ = strings.Cut(text, "#")
	if !strings.Contains(text, "://") {
		text = lostColon.ReplaceAllString(text, "$1://")
	}
	return withoutTracking(text)
}

func withoutTracking(text string) string {
	address, query, _ := strings.Cut(text, "?")
	all := strings.Split(query, "&")
	switch kept := slices.DeleteFunc(slices.Clone(all), tracking.MatchString); len(kept) {
	case len(all):
		return text
	case 0:
		return address
	default:
		return address + "?" + strings.Join(kept, "&")
	}
}

func unwrap(text string) string {
	for _, pair := range [][2]string{
		{"<", ">"}, {`"`, `"`}, {"'", "'"}, {"(", ")"}, {"„", "“"}, {"“", "”"},
	} {
		if inner, opens := strings.CutPrefix(text, pair[0]); opens {
			if inner, closes := strings.CutSuffix(inner, pair[1]); closes {
				return strings.TrimFunc(inner, isBlank)
			}
		}
	}
	return text
}
