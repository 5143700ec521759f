package replay

import (
	"net/http"

	"golang.org/x/net/http/httpguts"

	"github.com/waadmin/waadmin/internal/weburl"
)

// policy lets a page load from the replay site alone. A service worker's script
// is never a blob, so none can be registered. Any site may frame the page.
const policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; " +
	"worker-src blob:; form-action 'self'; base-uri 'self'"

// replyHeader is the archived headers that are safe to pass on, and our own.
func replyHeader(page Page, links linker) http.Header {
	archived := page.Document.Header
	header := http.Header{
		"Content-Security-Policy": {policy},
		"Memento-Datetime":        {page.Capture.At.UTC().Format(http.TimeFormat)},
		"Link":                    {"<" + page.Capture.URL.String() + `>; rel="original"`},
		"Referrer-Policy":         {"same-origin"}, // FromReferer needs the whole path.
		"X-Dns-Prefetch-Control":  {"off"},
		"Content-Type":            nil, // Else net/http guesses one, with a charset.
	}
	set := func(name, value string) {
		if value != "" && httpguts.ValidHeaderFieldValue(value) {
			header.Set(name, value)
		}
	}
	for _, name := range []string{
		"Content-Type", "Content-Length", "Content-Encoding", "Content-Range",
		"Content-Language", "Content-Disposition", "Last-Modified",
	} {
		set(name, archived.Get(name))
	}
	location := weburl.EscapeInvalid(archived.Get("Location"))
	if rewritten := links.rewrite(location, page.Modifier); rewritten != location {
		set("Location", rewritten)
	}
	refresh := archived.Get("Refresh")
	if rewritten := links.rewriteRefresh(refresh, page.Modifier.ofLinks()); rewritten != refresh {
		set("Refresh", rewritten)
	}
	return header
}
