package replay

import (
	"crypto/sha256"
	_ "embed" // For the script.
	"fmt"
	"html"
	"net/http"
	"strings"
	"time"
)

// ScriptPath is where replayed pages look for the script that Static serves.
const ScriptPath = "/_wa/static/replay.js"

//go:embed replay.js
var script string

// Static serves the script that keeps what a page does at run time in the archive.
func Static() http.Handler {
	etag := fmt.Sprintf(`"%.8x"`, sha256.Sum256([]byte(script)))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != ScriptPath {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Etag", etag)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(script))
	})
}

func scriptTag(page Page) string {
	return fmt.Sprintf(
		`<script src="%s" data-timestamp="%s" data-modifier="%s" data-origin="%s"></script>`,
		ScriptPath, timestamp(page.Capture.At), page.Modifier.ofLinks(),
		html.EscapeString(page.Capture.URL.Origin()))
}
