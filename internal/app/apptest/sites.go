package apptest

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"html"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/demo/sites"
	"github.com/waadmin/waadmin/views/ui"
)

// StartSites serves the three sites on free ports until the test ends.
func (e *Env) StartSites(exposure app.Exposure) ui.Sites {
	listen := func(origin *string) net.Listener {
		l, err := new(net.ListenConfig).Listen(e.t.Context(), "tcp", "127.0.0.1:0")
		require.NoError(e.t, err)
		*origin = "http://" + l.Addr().String()
		return l
	}
	at := &exposure.Sites
	on := app.Listeners{
		Staff:  listen(&at.Staff),
		Portal: listen(&at.Portal),
		Replay: listen(&at.Replay),
		Proxy:  listen(&at.Proxy),
	}
	e.background(func(ctx context.Context) error { return e.Serve(ctx, on, exposure) })
	return exposure.Sites
}

// Website serves a site to harvest until the test ends, and gives its address.
func Website(t *testing.T, site http.Handler) string {
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// SampleSites serves the demo's sites, and gives the address of each by name.
func SampleSites(t *testing.T) func(name string) string {
	address := Website(t, sites.Handler())
	return func(name string) string {
		return strings.Replace(address, "127.0.0.1", name+".localhost", 1)
	}
}

// Client is a browser without scripts. It keeps cookies, and follows no redirect.
type Client struct {
	// Header goes with every request.
	Header http.Header
	t      *testing.T
	client *http.Client
}

// Reply is what a Client got.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Hidden is the value of the page's hidden field of that name, or empty.
func (r Reply) Hidden(name string) string {
	_, rest, _ := strings.Cut(r.Body, `type="hidden" name="`+name+`" value="`)
	value, _, _ := strings.Cut(rest, `"`)
	return html.UnescapeString(value)
}

// NewClient has no cookies yet.
func NewClient(t *testing.T) *Client {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	transport := &http.Transport{DisableCompression: true}
	t.Cleanup(transport.CloseIdleConnections)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := &http.Client{Jar: jar, Transport: transport, CheckRedirect: stay}
	return &Client{Header: http.Header{}, t: t, client: client}
}

// SignedIn is a client of a new user with these roles.
func (e *Env) SignedIn(at ui.Sites, roles ...accounts.Role) *Client {
	e.t.Helper()
	c := NewClient(e.t)
	form := url.Values{"name": {e.User(roles...).Name}, "password": {Password}}
	require.Equal(e.t, http.StatusSeeOther, c.Post(at.Staff+"/sign-in", form).Status)
	return c
}

// Get asks for a page.
func (c *Client) Get(address string) Reply { return c.Send(http.MethodGet, address, "", nil) }

// Follow asks for a page, and goes where it redirects.
func (c *Client) Follow(address string) Reply {
	reply := c.Get(address)
	for range 10 {
		next, err := url.Parse(reply.Header.Get("Location"))
		if err != nil || next.String() == "" {
			break
		}
		from, err := url.Parse(address)
		require.NoError(c.t, err)
		address = from.ResolveReference(next).String()
		reply = c.Get(address)
	}
	return reply
}

// AwaitText asks for a page until it holds the text, and gives it.
func (c *Client) AwaitText(address, text string) (body string) {
	c.t.Helper()
	Await(c.t, text, func() bool {
		body = c.Get(address).Body
		return strings.Contains(body, text)
	})
	return body
}

// Post sends a form.
func (c *Client) Post(address string, form url.Values) Reply {
	body := strings.NewReader(form.Encode())
	return c.Send(http.MethodPost, address, "application/x-www-form-urlencoded", body)
}

// Upload sends a form with a file in its field "file".
func (c *Client) Upload(address, name, content string) Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", name)
	require.NoError(c.t, err)
	_, err = io.WriteString(part, content)
	require.NoError(c.t, errors.Join(err, form.Close()))
	return c.Send(http.MethodPost, address, form.FormDataContentType(), &body)
}

// Send makes any request.
func (c *Client) Send(method, address, mediaType string, body io.Reader) Reply {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, address, body)
	require.NoError(c.t, err)
	request.Header = c.Header.Clone()
	if mediaType != "" {
		request.Header.Set("Content-Type", mediaType)
	}
	response, err := c.client.Do(request)
	require.NoError(c.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return Reply{Status: response.StatusCode, Header: response.Header, Body: string(content)}
}

// ProxyClient takes the archive for its proxy, and trusts its authority alone.
func ProxyClient(t *testing.T, at ui.Sites) *Client {
	c, trusted := NewClient(t), x509.NewCertPool()
	require.True(t, trusted.AppendCertsFromPEM([]byte(NewClient(t).Get(at.Proxy+"/ca.pem").Body)))
	transport := c.client.Transport.(*http.Transport)
	transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(at.Proxy) }
	transport.TLSClientConfig = &tls.Config{RootCAs: trusted}
	return c
}
