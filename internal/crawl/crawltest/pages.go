package crawltest

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"path"
	"strings"
)

// Pages maps a path to its content. A path's ending gives its type, and HTML is the usual one.
type Pages map[string]string

func (p Pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, found := p[r.URL.Path]
	if target, moved := strings.CutPrefix(body, "-> "); moved {
		http.Redirect(w, r, target, http.StatusFound)
		return
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(cmp.Or(path.Ext(r.URL.Path), ".html")))
	if !found {
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprint(w, body)
}

// With serves the pages, and one more path by a function.
func (p Pages) With(path string, handler http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", p)
	mux.Handle(path, handler)
	return mux
}

// page has no icon for a browser or Heritrix to ask for.
func page(body string) string { return `<!doctype html><link rel="icon" href="data:,">` + body }

// Chain is a site whose pages each lead to the next.
func Chain(length int) Pages {
	pages := Pages{}
	for n := range length {
		pages[fmt.Sprint("/", n)] = page(fmt.Sprintf(`<a href="/%d">page %[1]d</a>`, (n+1)%length))
	}
	return pages
}
