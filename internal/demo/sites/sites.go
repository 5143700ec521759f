// Package sites serves the fictional websites that the demo harvests.
//
// Each lies in a folder under files. A page there is its title on the first
// line and then its content, which goes into the site's layout.tmpl.
package sites

import (
	"embed"
	"html"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

//go:embed files
var files embed.FS

// Handler serves the site that a request's host names, on any port: obec,
// casopis, hvezdarna, birds, divadlo, kucharka or kalendar, each under
// .localhost. galerie, zpravy, tydenik and spolek need a browser. zeleznice has
// moved, and any other name there gets a site of one page.
func Handler() http.Handler {
	mux := http.NewServeMux()
	for _, name := range []string{"obec", "casopis", "hvezdarna", "birds", "divadlo", "kucharka"} {
		mux.Handle("GET "+name+".localhost/", site{name: name, charset: "utf-8"})
	}
	mux.Handle("GET kucharka.localhost/buchty.html", site{name: "kucharka", charset: legacyCharset})
	for from, to := range map[string]string{
		"obec.localhost/deska":          "/uredni-deska.html",
		"casopis.localhost/aktualni":    "/cislo.html",
		"hvezdarna.localhost/english":   "/en/",
		"birds.localhost/latest":        "/totals.html",
		"divadlo.localhost/vstupenky":   "/program.html",
		"kucharka.localhost/nejnovejsi": "/kulajda.html",
	} {
		mux.Handle("GET "+from, http.RedirectHandler(to, http.StatusMovedPermanently))
	}
	mux.HandleFunc("GET zeleznice.localhost/", func(w http.ResponseWriter, r *http.Request) {
		moved := "//" + strings.Replace(r.Host, "zeleznice", "lokalky", 1) + "/"
		http.Redirect(w, r, moved, http.StatusMovedPermanently)
	})
	addScripted(mux)
	mux.HandleFunc("GET kalendar.localhost/", serveCalendar)
	mux.HandleFunc("GET /{$}", servePlaceholder)
	return mux
}

const legacyCharset = "windows-1250"

type site struct{ name, charset string }

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	file := path.Join("files", s.name, r.URL.Path)
	if strings.HasSuffix(r.URL.Path, "/") {
		file += "/index.html"
	}
	content, err := fs.ReadFile(files, file)
	switch {
	case err != nil, path.Ext(file) == ".tmpl":
		http.NotFound(w, r)
	case path.Ext(file) == ".html":
		title, body, _ := strings.Cut(string(content), "\n")
		s.writePage(w, title, body)
	default:
		http.ServeFileFS(w, r, files, file)
	}
}

// writePage takes the title and the body as HTML.
func (s site) writePage(w http.ResponseWriter, title, body string) {
	layout, err := fs.ReadFile(files, path.Join("files", s.name, "layout.tmpl"))
	page := strings.NewReplacer("{charset}", s.charset, "{title}", title, "{body}", body).
		Replace(string(layout))
	if err == nil && s.charset == legacyCharset {
		page, err = charmap.Windows1250.NewEncoder().String(page)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset="+s.charset)
	_, _ = w.Write([]byte(page))
}

func servePlaceholder(w http.ResponseWriter, r *http.Request) {
	host, _, _ := strings.Cut(r.Host, ":")
	name, ok := strings.CutSuffix(host, ".localhost")
	if !ok || name == "" {
		http.NotFound(w, r)
		return
	}
	title := strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
	site{name: "placeholder", charset: "utf-8"}.writePage(w, html.EscapeString(title), "")
}
