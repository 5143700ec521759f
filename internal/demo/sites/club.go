package sites

import (
	"crypto/rand"
	"net/http"
	"sync"
)

// Club is a site behind a sign-in, which takes any password of eight letters or more.
type Club struct {
	http.ServeMux
	sessions sync.Map
}

const sessionCookie = "relace"

// NewClub makes one at which nobody has signed in.
func NewClub() *Club {
	c := new(Club)
	c.HandleFunc("GET /{$}", c.forMembers(scripted("spolek")))
	c.HandleFunc("GET /zapis", c.forMembers(scripted("zapis")))
	c.HandleFunc("POST /prihlaseni", c.signIn)
	c.HandleFunc("GET /odhlasit", func(w http.ResponseWriter, r *http.Request) {
		c.sessions.Delete(sessionOf(r))
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	return c
}

// Sessions lists the values of the cookies that are signed in.
func (c *Club) Sessions() (all []string) {
	for session := range c.sessions.Range {
		all = append(all, session.(string))
	}
	return all
}

// Expire ends every session.
func (c *Club) Expire() { c.sessions.Clear() }

func sessionOf(r *http.Request) string {
	if cookie, err := r.Cookie(sessionCookie); err == nil {
		return cookie.Value
	}
	return ""
}

func (c *Club) forMembers(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, known := c.sessions.Load(sessionOf(r)); known {
			page(w, r)
		} else {
			scripted("prihlaseni")(w, r)
		}
	}
}

func (c *Club) signIn(w http.ResponseWriter, r *http.Request) {
	if len(r.PostFormValue("heslo")) >= 8 {
		session := rand.Text()
		c.sessions.Store(session, true)
		http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: session, HttpOnly: true})
	}
	http.Redirect(w, r, "/", http.StatusSeeOther)
}
