package links

import (
	"regexp"
	"strings"
)

var (
	hlsAttribute = regexp.MustCompile(`[:,]\s*URI="([^"]*)"`)
	plsEntry     = regexp.MustCompile(`(?i)^file\d+\s*=(.*)`)
)

func isList(start string) bool {
	return strings.HasPrefix(start, "#EXTM3U") || hasPrefixFold(start, "[playlist]") ||
		isAbsolute(start)
}

// list reads the formats that have an address on each line.
func (f *finder) list(doc Document) {
	text := trimSpace(plainText(doc))
	names := strings.ToLower(doc.ContentType + doc.URL.Path())
	read := f.playlistLine
	switch {
	case hasPrefixFold(text, "[playlist]"):
		read = f.plsLine
	case isAbsolute(text) && !containsAny(names, "mpegurl", ".m3u"):
		read = f.sitemapLine
	}
	for line := range strings.FieldsFuncSeq(text, isLineEnd) {
		read(trimSpace(line))
	}
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' }

func (f *finder) playlistLine(line string) {
	if !strings.HasPrefix(line, "#") {
		f.add(Embed, line)
	} else if match := hlsAttribute.FindStringSubmatch(line); match != nil {
		f.add(Embed, match[1])
	}
}

func (f *finder) plsLine(line string) {
	if match := plsEntry.FindStringSubmatch(line); match != nil {
		f.add(Embed, match[1])
	}
}

func (f *finder) sitemapLine(line string) {
	if isAbsolute(line) && !strings.ContainsAny(line, space) {
		f.add(Anchor, line)
	}
}
