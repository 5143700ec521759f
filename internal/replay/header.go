package replay

import (
	"net/http"

	"golang.org/x/net/http/httpguts"

	"github.com/waadmin/waadmin/internal/weburl"
)

// policy lets a page load from the replay site alone. Any site may frame the page.
const policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; " +
	"form-action 'self'; base-uri 'self'"

// allowlist also holds for what no content security policy reaches: a window's own
// navigation, WebRTC and look-ups of names. Only this site makes the redirects.
const allowlist = "(response-origin);redirects=allow"

// proxyPolicy leaves out the schemes that a browser does not send to its proxy.
const proxyPolicy = "default-src http: https: 'unsafe-inline' 'unsafe-eval' data: blob:"

// replyHeader is the archived headers that are safe to pass on, and our own.
func replyHeader(page Page, links linker) http.Header {
	archived := page.Document.Header
	header := http.Header{
		"Content-Security-Policy": {policy},
		"Memento-Datetime":        {page.Capture.At.UTC().Format(http.TimeFormat)},
		"Connection-Allowlist":    {allowlist},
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
	if page.Proxied {
		header.Set("Content-Security-Policy", proxyPolicy)
		header.Del("Connection-Allowlist")
		set("Location", archived.Get("Location"))
		set("Refresh", archived.Get("Refresh"))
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
