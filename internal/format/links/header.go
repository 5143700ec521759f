package links

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Header resolves the address in a header such as Location. Its bytes are of
// no known charset, and go back to the server as they came.
func Header(base weburl.URL, value string) (weburl.URL, error) {
	return base.Resolve(escape(value, ""))
}

var (
	linkValue      = regexp.MustCompile(`<([^>]*)>((?:"(?:[^"\\]|\\.)*"|[^",])*)`)
	linkRelation   = regexp.MustCompile(`(?i);\s*rel\s*=\s*("[^"]*"|[^;]*)`)
	refreshContent = regexp.MustCompile(`(?is)^\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(.*)`)
)

// header resolves against the document's own address, whatever base its body declares.
func (f *finder) header(h http.Header) {
	for _, value := range h["Link"] {
		for _, link := range linkValue.FindAllStringSubmatch(value, -1) {
			if kind, ok := relationKind(linkRelation.FindString(link[2])); ok {
				f.addAt(f.url, kind, escape(link[1], ""))
			}
		}
	}
	for _, value := range h["Refresh"] {
		f.addAt(f.url, Refresh, escape(refreshTarget(value), ""))
	}
	for _, value := range h["Content-Location"] {
		f.addAt(f.url, Anchor, escape(value, ""))
	}
}

func refreshTarget(content string) string {
	match := refreshContent.FindStringSubmatch(content)
	if match == nil || match[1] == "" {
		return ""
	}
	target := match[1]
	if quote := target[:1]; quote == `"` || quote == "'" {
		target, _, _ = strings.Cut(target[1:], quote)
	}
	return target
}
