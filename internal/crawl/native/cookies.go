package native

import (
	"cmp"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/publicsuffix"

	"github.com/waadmin/waadmin/internal/crawl"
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

// cookies are one seed's, for the crawler and its browser alike. They are in no checkpoint:
// a server hands out new ones.
type cookies struct {
	// profile is what the seed starts with, and has again when its jar is emptied.
	profile crawl.State

	mu  sync.Mutex
	jar *cookiejar.Jar
	// held lists what the jar holds, which that does not tell.
	held    map[cookieID]crawl.Cookie
	total   int
	storage map[string]crawl.Storage
}

// cookieID is the same for cookies of which one replaces the other.
type cookieID struct{ domain, path, name string }

func newCookies(profile crawl.State) *cookies {
	c := &cookies{profile: profile, storage: profile.Storage}
	if len(profile.Cookies) > 0 {
		c.reset()
	}
	return c
}

func (c *cookies) reset() {
	c.jar, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	c.held, c.total = map[cookieID]crawl.Cookie{}, 0
	for _, cookie := range c.profile.Cookies {
		c.put(cookie)
	}
	c.total = 0
}

func (c *cookies) header(u weburl.URL) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.jar == nil {
		return ""
	}
	var header string
	address := &url.URL{Scheme: u.Scheme(), Host: u.Host(), Path: u.Path()}
	for _, cookie := range c.jar.Cookies(address) {
		pair := cookie.Name + "=" + cookie.Value
		if len(header)+len(pair) <= maxCookieHeader && httpguts.ValidHeaderFieldValue(pair) {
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
		if set, err := http.ParseSetCookie(line); err == nil && len(line) <= maxCookieHeader {
			if cookie, own := cookieOf(u, set); own {
				c.put(cookie)
			}
			taken = true
		}
	}
	return taken
}

// cookieOf reports whether the address may set the cookie.
func cookieOf(u weburl.URL, set *http.Cookie) (_ crawl.Cookie, own bool) {
	c := crawl.Cookie{
		Name: set.Name, Value: set.Value, Domain: u.Hostname(), Path: set.Path, Secure: set.Secure,
		HTTPOnly: set.HttpOnly, Expires: set.Expires,
	}
	if set.Quoted {
		c.Value = `"` + c.Value + `"`
	}
	if !strings.HasPrefix(c.Path, "/") {
		c.Path = cmp.Or(u.Path()[:strings.LastIndexByte(u.Path(), '/')], "/")
	}
	if set.MaxAge != 0 {
		// Jars and browsers go by the real clock.
		c.Expires = time.Now().Add(time.Duration(min(set.MaxAge, 1e9)) * time.Second)
	}
	domain := "." + strings.ToLower(strings.TrimPrefix(set.Domain, "."))
	if _, err := netip.ParseAddr(domain[1:]); set.Domain == "" || err == nil {
		return c, set.Domain == "" || domain[1:] == c.Domain
	}
	c.Domain = domain
	return c, strings.HasSuffix("."+u.Hostname(), domain) && c.URL().Site() == u.Site()
}

func (c *cookies) put(cookie crawl.Cookie) {
	if c.jar == nil || c.total > maxJarSize {
		c.reset()
	}
	id := cookieID{cookie.Domain, cookie.Path, cookie.Name}
	if old, known := c.held[id]; known {
		c.total -= len(old.Value)
	} else {
		c.total += len(id.domain) + len(id.path) + len(id.name) + cookieWeight
	}
	c.held[id], c.total = cookie, c.total+len(cookie.Value)
	set := &http.Cookie{
		Name: cookie.Name, Value: cookie.Value, Path: cookie.Path, Secure: cookie.Secure,
		Expires: cookie.Expires,
	}
	host, isWide := strings.CutPrefix(cookie.Domain, ".")
	if isWide {
		set.Domain = host
	}
	c.jar.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{set})
}

// state is what a page starts with in the browser.
func (c *cookies) state() crawl.State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return crawl.State{Cookies: slices.Collect(maps.Values(c.held)), Storage: c.storage}
}

// adopt keeps what a page has changed, and leaves alone what other pages have meanwhile.
func (c *cookies) adopt(before, after crawl.State) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, cookie := range after.Cookies {
		if !slices.ContainsFunc(before.Cookies, func(old crawl.Cookie) bool {
			return old.Name == cookie.Name && old.Domain == cookie.Domain && old.Value == cookie.Value
		}) {
			c.put(cookie)
		}
	}
	if after.Storage != nil && !reflect.DeepEqual(before.Storage, after.Storage) {
		c.storage = after.Storage
	}
}
