package links

import (
	"bytes"
	"mime"
	"net/http"
	"path"
	"strings"
)

// format says which reader a body needs.
type format uint8

const (
	formatNone format = iota
	formatHTML
	formatXML
	formatCSS
	formatScript
	formatJSON
	formatManifest
	formatList
	formatGzip
)

// sniffLength is how much of a body may decide its format.
const sniffLength = 1024

// Searchable reports whether a body of this type can hold links.
func Searchable(contentType string) bool {
	media := MediaType(contentType)
	return isVague(media) || declaredFormat(media) != formatNone
}

// MediaType is a Content-Type without its parameters, or empty if it is garbled.
func MediaType(contentType string) string {
	if end := strings.IndexAny(contentType, ";, "); end >= 0 {
		contentType = contentType[:end]
	}
	media, _, err := mime.ParseMediaType(contentType)
	if err != nil || !strings.Contains(media, "/") {
		return ""
	}
	return media
}

// isVague reports the types that servers give to files they do not know.
func isVague(media string) bool {
	return media == "" || media == "text/plain" || strings.HasSuffix(media, "/octet-stream")
}

func declaredFormat(media string) format {
	_, subtype, _ := strings.Cut(media, "/")
	switch strings.TrimPrefix(subtype, "x-") {
	case "html":
		return formatHTML
	case "css":
		return formatCSS
	case "javascript", "ecmascript", "jscript":
		return formatScript
	case "manifest+json":
		return formatManifest
	case "mpegurl", "vnd.apple.mpegurl", "scpls":
		return formatList
	case "gzip":
		return formatGzip
	}
	switch subtype[strings.LastIndexByte(subtype, '+')+1:] {
	case "xml":
		return formatXML
	case "json":
		return formatJSON
	}
	return formatNone
}

func formatOf(doc Document) format {
	media := MediaType(doc.ContentType)
	found := declaredFormat(media)
	switch {
	case isVague(media):
		return sniff(doc, media)
	case found == formatHTML && isFeedOrSitemap(opening(doc)):
		// Scripts that write these often leave their server's default type.
		return formatXML
	case found == formatXML || found == formatGzip:
		if isGzip(doc.Body) {
			return formatGzip
		}
		return sniff(doc, media)
	case found == formatJSON && strings.HasSuffix(doc.URL.Path(), "manifest.json"):
		return formatManifest
	}
	return found
}

func sniff(doc Document, media string) format {
	start := opening(doc)
	switch {
	case isGzip(doc.Body):
		return formatGzip
	case declaredFormat(media) == formatXML, isFeedOrSitemap(start):
		return formatXML
	case media == "" && strings.HasPrefix(http.DetectContentType([]byte(start)), "text/html"):
		return formatHTML
	case strings.HasPrefix(start, "<?xml"), strings.HasPrefix(start, "<svg"):
		return formatXML
	case isList(start):
		return formatList
	}
	return formatByExtension[strings.ToLower(path.Ext(doc.URL.Path()))]
}

var formatByExtension = map[string]format{
	".css": formatCSS, ".js": formatScript, ".mjs": formatScript, ".json": formatJSON,
	".webmanifest": formatManifest, ".m3u": formatList, ".m3u8": formatList, ".pls": formatList,
	".mpd": formatXML, ".svg": formatXML,
}

// opening is the start of a body, good for comparing with ASCII in any charset.
func opening(doc Document) string {
	start := strings.ReplaceAll(string(doc.Body[:min(len(doc.Body), sniffLength)]), "\x00", "")
	for _, mark := range []string{"\ufeff", "\xff\xfe", "\xfe\xff"} {
		start = strings.TrimPrefix(start, mark)
	}
	return strings.TrimLeft(start, space)
}

func isGzip(body []byte) bool { return bytes.HasPrefix(body, []byte("\x1f\x8b")) }

func isFeedOrSitemap(start string) bool {
	switch rootOf(start) {
	case "rss", "feed", "rdf", "urlset", "sitemapindex":
		return true
	}
	return false
}
