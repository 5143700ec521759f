package native

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	// maxJarSize is the weight of cookies at which a jar is emptied.
	maxJarSize = 128 << 10
	// cookieWeight is what a cookie weighs beyond its text.
	cookieWeight = 256
	// maxCookieHeader is about what servers accept.
	maxCookieHeader = 7 << 10
)

// cookies are one seed's. They are in no checkpoint: a server hands out new ones.
type cookies struct {
	mu      sync.Mutex
	jar     *cookiejar.Jar
	weights map[string]int
	total   int
}

func (c *cookies) header(u weburl.URL) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.jar == nil {
		return ""
	}
	var header string
	for _, cookie := range c.jar.Cookies(jarURL(u)) {
		if pair := cookie.String(); len(header)+len(pair) <= maxCookieHeader {
			header += "; " + pair
		}
	}
	return strings.TrimPrefix(header, "; ")
}

// take keeps a reply's cookies, and reports whether it had any.
func (c *cookies) take(u weburl.URL, header http.Header) (taken bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, line := range header["Set-Cookie"] {
		if cookie, err := http.ParseSetCookie(line); err == nil && len(line) <= maxCookieHeader {
			c.makeRoom(cookieID(u, cookie), len(line))
			c.jar.SetCookies(jarURL(u), []*http.Cookie{cookie})
			taken = true
		}
	}
	return taken
}

func (c *cookies) makeRoom(id string, size int) {
	if c.jar == nil || c.total > maxJarSize {
		c.jar, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
		c.weights, c.total = map[string]int{}, 0
	}
	weight := size + len(id) + cookieWeight
	c.total += weight - c.weights[id]
	c.weights[id] = weight
}

// cookieID is the same for cookies of which one replaces the other.
func cookieID(u weburl.URL, cookie *http.Cookie) string {
	path := cookie.Path
	if !strings.HasPrefix(path, "/") {
		path = u.Path()[:strings.LastIndexByte(u.Path(), '/')]
	}
	return strings.Join([]string{u.Hostname(), cookie.Domain, path, cookie.Name}, ";")
}

func jarURL(u weburl.URL) *url.URL {
	return &url.URL{Scheme: u.Scheme(), Host: u.Host(), Path: u.Path()}
}
