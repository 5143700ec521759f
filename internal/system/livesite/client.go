package livesite

import (
	"bytes"
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/waadmin/waadmin/internal/format/links"
	"github.com/waadmin/waadmin/internal/weburl"
)

const maxHeaderBytes = 256 << 10

// client makes the requests of one visit. It is no http.Client, which fails on
// addresses that browsers follow, such as "/100%".
type client struct {
	transport *http.Transport
	cookies   *cookiejar.Jar
	userAgent string
	maxBody   int64
}

func (v *Visitor) newClient(maxBody int64) client {
	// The error is always nil.
	cookies, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	return client{
		transport: &http.Transport{
			DialContext: v.dial,
			// A site on an old server is still there, and nothing secret is sent.
			TLSClientConfig:        &tls.Config{RootCAs: v.roots, MinVersion: tls.VersionTLS10},
			TLSHandshakeTimeout:    checkTimeout,
			ForceAttemptHTTP2:      true,
			MaxResponseHeaderBytes: maxHeaderBytes,
		},
		cookies:   cookies,
		userAgent: v.config.UserAgent,
		maxBody:   maxBody,
	}
}

func (c client) get(ctx context.Context, u weburl.URL) (hop, error) {
	h := hop{url: u}
	request := c.request(u).WithContext(ctx)
	reply, err := c.transport.RoundTrip(request)
	if err != nil {
		return h, err
	}
	defer reply.Body.Close()
	c.cookies.SetCookies(request.URL, reply.Cookies())

	h.status = reply.StatusCode
	location := reply.Header.Get("Location")
	switch {
	case h.status/100 == 3 && location != "":
		// A redirect to no web address ends the visit with its status.
		h.next, _ = links.Header(u, location)
		h.forGood = h.status == http.StatusMovedPermanently || h.status == http.StatusPermanentRedirect
	case isSuccess(h.status):
		if markup := c.markup(u, reply); len(markup) > 0 {
			head := readHead(markup)
			h.page, h.next, h.forGood = head.page(reply.Header), head.refreshTarget(u), true
		}
	}
	return h, nil
}

func (c client) request(u weburl.URL) *http.Request {
	path, query, hasQuery := strings.Cut(u.RequestURI(), "?")
	target := &url.URL{
		Scheme: u.Scheme(), Host: u.Host(), Path: path, RawQuery: query, ForceQuery: hasQuery,
		Opaque: path, // Sent as it is, without more escaping.
	}
	if strings.HasPrefix(path, "//") {
		target.Opaque = "//" + u.Host() + path
	}
	request := &http.Request{Method: http.MethodGet, URL: target, Header: http.Header{
		"Accept": {"text/html,application/xhtml+xml,*/*;q=0.8"},
	}}
	if c.userAgent != "" {
		request.Header.Set("User-Agent", c.userAgent)
	}
	for _, cookie := range c.cookies.Cookies(target) {
		request.AddCookie(cookie)
	}
	return request
}

// markup is the start of an HTML reply in UTF-8, and nothing for any other.
func (c client) markup(u weburl.URL, reply *http.Response) []byte {
	contentType := reply.Header.Get("Content-Type")
	media := links.MediaType(contentType)
	if media != "" && !isHTML(media) {
		return nil
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, c.maxBody))
	if err != nil || int64(len(body)) == c.maxBody {
		// What came is of use, but half a letter would spoil the guess of its charset.
		body = body[:bytes.LastIndexByte(body, '>')+1]
	}
	if media == "" && !isHTML(links.MediaType(http.DetectContentType(body))) {
		return nil
	}
	return links.Markup(links.Document{URL: u, ContentType: contentType, Body: body})
}

func isHTML(media string) bool { return media == "text/html" || media == "application/xhtml+xml" }
