// Package static serves the stylesheet, the scripts and the icon from the
// binary. htmx.min.js is htmx 2.0.11, under the Zero-Clause BSD licence.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"net/http"
	"path"
	"sync"
	"time"
)

//go:embed *.css *.js *.svg
var sources embed.FS

type asset struct {
	content []byte
	version string
}

var assets = sync.OnceValue(func() map[string]asset {
	all := map[string]asset{
		"app.css": join("tokens.css", "base.css", "layout.css", "components.css", "forms.css",
			"data.css", "pictures.css", "public.css", "portal.css", "reading.css", "quality.css",
			"api.css"),
	}
	for _, name := range append(Modules(), "htmx.min.js", "bar.css", "icon.svg") {
		all[name] = join(name)
	}
	return all
})

// Modules lists the scripts of the staff site.
func Modules() []string {
	return []string{
		"app.js", "picker.js", "keys.js", "suggest.js", "upload.js", "remote.js", "compare.js",
		"phone.js", "session.js",
	}
}

func join(names ...string) asset {
	var content []byte
	for _, name := range names {
		part, err := sources.ReadFile(name)
		if err != nil {
			panic(err)
		}
		content = append(content, part...)
	}
	sum := sha256.Sum256(content)
	return asset{content: content, version: hex.EncodeToString(sum[:6])}
}

// Path is an asset's address. It changes with the content, so that browsers
// may keep it for good.
func Path(name string) string { return "/_wa/static/" + name + "?v=" + assets()[name].version }

// Serve answers a request for an asset.
func Serve(w http.ResponseWriter, r *http.Request) {
	name := path.Base(r.URL.Path)
	a, ok := assets()[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if r.URL.Query().Get("v") == a.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(a.content))
}
