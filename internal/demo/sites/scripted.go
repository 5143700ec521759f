package sites

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
)

// addScripted adds the sites of which a crawler without a browser sees next to nothing.
func addScripted(mux *http.ServeMux) {
	mux.Handle("GET galerie.localhost/{$}", scripted("galerie"))
	mux.Handle("GET galerie.localhost/dilo/{n}", scripted("dilo"))
	mux.HandleFunc("GET galerie.localhost/api/dila", items(3, "Obraz"))

	mux.Handle("GET zpravy.localhost/{$}", scripted("zpravy"))
	mux.Handle("GET zpravy.localhost/archiv", scripted("archiv"))
	mux.HandleFunc("GET zpravy.localhost/api/strana/{n}", items(1, "Zpráva"))

	mux.HandleFunc("GET tydenik.localhost/{$}", serveWeekly)
	mux.HandleFunc("POST tydenik.localhost/souhlas", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "souhlas", Value: "ano"})
	})
	mux.Handle("GET tydenik.localhost/uvodnik", scripted("uvodnik"))

	mux.Handle("spolek.localhost/", NewClub())
	for _, name := range []string{"galerie", "zpravy"} {
		mux.HandleFunc("GET "+name+".localhost/obrazek/{n}", servePicture)
	}
}

// scripted serves a page from the folder that these sites share.
func scripted(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = "/" + name + ".html"
		site{name: "scripted", charset: "utf-8"}.ServeHTTP(w, r)
	}
}

// items answers with a list of numbered titles, from the number in the path on.
func items(count int, title string) http.HandlerFunc {
	type item struct {
		N     int    `json:"n"`
		Title string `json:"title"`
	}
	return func(w http.ResponseWriter, r *http.Request) {
		first, _ := strconv.Atoi(cmp.Or(r.PathValue("n"), "1"))
		var list []item
		for n := first; n < first+count; n++ {
			list = append(list, item{n, fmt.Sprint(title, " číslo ", n)})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(list)
	}
}

func servePicture(w http.ResponseWriter, r *http.Request) {
	n, _ := strconv.Atoi(r.PathValue("n"))
	w.Header().Set("Content-Type", "image/svg+xml")
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="320" height="200">
<rect width="320" height="200" fill="hsl(%d 45%% 70%%)"/>
<circle cx="%d" cy="70" r="34" fill="#fff6d8"/>
<path d="M0 200V150l90-50 70 45 80-60 80 70v45z" fill="hsl(%[1]d 35%% 32%%)"/></svg>`,
		n*67%360, 60+n*53%200)
}

func serveWeekly(w http.ResponseWriter, r *http.Request) {
	if _, err := r.Cookie("souhlas"); err != nil {
		scripted("souhlas")(w, r)
	} else {
		scripted("tydenik")(w, r)
	}
}
