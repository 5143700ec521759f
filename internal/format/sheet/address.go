package sheet

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// isAddress reports whether a cell could be a host or a URL.
func isAddress(cell string) bool {
	return strings.ContainsAny(cell, ".:") && !strings.Contains(cell, " ")
}

// isWebAddress reports whether a cell can hardly be anything but a URL.
func isWebAddress(cell string) bool {
	start := strings.ToLower(cell[:min(len(cell), len("https://"))])
	return isAddress(cell) && (strings.HasPrefix(start, "http://") ||
		start == "https://" || strings.HasPrefix(start, "www."))
}

var (
	hostFirst = regexp.MustCompile(
		`^(?:(?:[\pL\d_-]+\.)+(\pL{2,}|xn--[a-z\d-]+)|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?(?:[/?#]\S*)?$`)
	fileEndings = strings.Fields("csv tsv txt xls xlsx ods doc docx pdf htm html xml json jpg png gz")
)

// looksLikeAddress takes a bare host too, but no number, date, e-mail or file name.
func looksLikeAddress(cell string) bool {
	if isWebAddress(cell) {
		return true
	}
	match := hostFirst.FindStringSubmatch(cell)
	return match != nil && !slices.Contains(fileEndings, strings.ToLower(match[1]))
}

// addressOf is what a link stands for in a column of addresses.
func addressOf(shown, target string) string {
	web := isWebAddress(strings.ReplaceAll(target, " ", "+")) || looksLikeAddress(target)
	if !web || shown == target || strings.EqualFold(bare(shown), bare(target)) {
		return shown
	}
	return target
}

// bare drops what a spreadsheet adds when it makes a link of a typed address.
func bare(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		address = plain
	}
	address = strings.TrimPrefix(strings.TrimPrefix(address, "http://"), "https://")
	return strings.TrimSuffix(address, "/")
}

// hyperlinkCall takes the Czech name too, which a CSV file may have.
var hyperlinkCall = regexp.MustCompile(`^=\s*(?i:HYPERLINK|HYPERTEXTOVÝ\.ODKAZ)\(\s*` +
	`"((?:[^"]|"")*)"\s*(?:[,;]\s*(?:"((?:[^"]|"")*)"|[$A-Z\d]+)\s*)?\)`)

// cutHyperlink reads =HYPERLINK("target","text") from the start of a text.
func cutHyperlink(text string) (link cell, rest string, ok bool) {
	if !strings.HasPrefix(text, "=") {
		return cell{}, text, false
	}
	match := hyperlinkCall.FindStringSubmatch(text)
	if match == nil {
		return cell{}, text, false
	}
	target := trim(strings.ReplaceAll(match[1], `""`, `"`))
	shown := trim(strings.ReplaceAll(match[2], `""`, `"`))
	return cell{text: cmp.Or(shown, target), target: target}, text[len(match[0]):], true
}
