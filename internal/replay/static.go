package replay

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"html"
	"net/http"
	"strings"
	"sync"
	"time"
)

// ScriptPath is where replayed pages look for the script that Static serves.
const ScriptPath = "/_wa/static/replay.js"

//go:embed script/*.js
var scriptParts embed.FS

// script is one function, so that a page can hand its source to a frame or a worker.
var script = sync.OnceValues(func() (source, version string) {
	source = "(function install(wa) {\n\"use strict\";\nwa.install = install;\n" +
		join("patch", "date") + "if (self.document) " + join("bar") + "if (wa.proxy) return;\n" +
		join("address", "location", "messages", "requests", "workers") +
		"if (!self.document) return;\n" +
		join("markup", "elements", "styles", "navigation") +
		"})({ ...document.currentScript.dataset });\n" +
		"document.currentScript.remove(); // Pages count on finding their own scripts first.\n"
	return source, fmt.Sprintf("%.6x", sha256.Sum256([]byte(source)))
})

func join(names ...string) (blocks string) {
	for _, name := range names {
		part, err := scriptParts.ReadFile("script/" + name + ".js")
		if err != nil {
			panic(err)
		}
		blocks += "{\n" + string(part) + "}\n"
	}
	return blocks
}

// Static serves the script that keeps what a page does at run time in the archive.
func Static() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		source, version := script()
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		if r.URL.Query().Get("v") == version {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(source))
	})
}

func scriptTag(page Page) string {
	_, version := script()
	var proxy string
	if page.Proxied {
		proxy = ` data-proxy="on"`
	}
	return fmt.Sprintf(
		`<script src="%s?v=%s" data-url="%s" data-timestamp="%s" data-modifier="%s" data-time="%d"%s>`+
			`</script>`,
		ScriptPath, version, html.EscapeString(page.Capture.URL.String()), Timestamp(page.Capture.At),
		page.Modifier.ofLinks(), page.Capture.At.UnixMilli(), proxy)
}
