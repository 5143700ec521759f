package heritrix

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/icholy/digest"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// Engine is one running Heritrix.
type Engine struct {
	// Name is its host and port.
	Name     string
	capacity int
	client   *http.Client
}

const (
	usualCapacity = 4
	dialPatience  = 10 * time.Second
	// Building a job and making its checkpoint are answered only when they are done.
	answerPatience = 5 * time.Minute
)

// ParseEngine reads https://USER:PASSWORD@HOST:PORT?sha256=HASH&capacity=N. Its errors never
// repeat the text, which holds the password.
func ParseEngine(address string) (*Engine, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" || u.Hostname() == "" || u.User == nil {
		return nil, errors.New("an engine is https://USER:PASSWORD@HOST:PORT?sha256=HASH")
	}
	e := &Engine{Name: net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "8443"))}
	capacity := cmp.Or(u.Query().Get("capacity"), strconv.Itoa(usualCapacity))
	if e.capacity, err = strconv.Atoi(capacity); err != nil || e.capacity < 1 {
		return nil, fmt.Errorf("the capacity of %s must be a number of jobs", e.Name)
	}
	pin := strings.ToLower(strings.ReplaceAll(u.Query().Get("sha256"), ":", ""))
	password, _ := u.User.Password()
	e.client = &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &digest.Transport{
			Username: u.User.Username(), Password: password,
			Transport: &http.Transport{
				DialContext:         (&net.Dialer{Timeout: dialPatience}).DialContext,
				TLSClientConfig:     pinned(pin),
				TLSHandshakeTimeout: dialPatience, ResponseHeaderTimeout: answerPatience,
				IdleConnTimeout: 20 * time.Second, DisableCompression: true,
			},
		},
	}
	return e, nil
}

// pinned trusts one certificate. Heritrix signs its own, and names no host in it.
func pinned(pin string) *tls.Config {
	return &tls.Config{
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			sum := sha256.Sum256(state.PeerCertificates[0].Raw)
			if shown := hex.EncodeToString(sum[:]); shown != pin {
				return fmt.Errorf("its certificate is not the pinned one, but has sha256=%s", shown)
			}
			return nil
		},
	}
}

// awayError is a failure to speak to an engine at all.
type awayError struct{ error }

func (e awayError) Unwrap() error { return e.error }

// send gives only a reply that is no error. The path starts after /engine.
func (e *Engine) send(
	ctx context.Context, method, path, body string, header ...string,
) (*http.Response, error) {
	address := "https://" + e.Name + "/engine" + path
	request, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	for pair := range slices.Chunk(header, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	reply, err := e.client.Do(request)
	if failure, is := errors.AsType[*url.Error](err); is {
		return nil, awayError{fmt.Errorf("%s: %w", e.Name, failure.Err)}
	} else if err != nil || reply.StatusCode < http.StatusBadRequest {
		return reply, err
	}
	defer reply.Body.Close()
	switch reply.StatusCode {
	case http.StatusNotFound:
		return nil, fs.ErrNotExist
	case http.StatusUnauthorized:
		return nil, awayError{fmt.Errorf("%s refuses the name or the password", e.Name)}
	}
	return nil, fmt.Errorf("%s answers %s %s with status %d", e.Name, method, path, reply.StatusCode)
}

const maxAnswer = 16 << 20

func (e *Engine) ask(ctx context.Context, method, path, body string, h ...string) ([]byte, error) {
	reply, err := e.send(ctx, method, path, body, h...)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(reply.Body, maxAnswer))
	if err != nil {
		return nil, awayError{err}
	}
	return answer, nil
}

func (e *Engine) read(ctx context.Context, path string, into any) error {
	answer, err := e.ask(ctx, http.MethodGet, path, "", "Accept", "application/xml")
	if err != nil {
		return err
	}
	return xml.Unmarshal(answer, into)
}

// act cannot tell whether the action worked: Heritrix answers a failure as it does a success.
func (e *Engine) act(ctx context.Context, path, action string, more ...string) error {
	form := url.Values{"action": {action}}
	for pair := range slices.Chunk(more, 2) {
		form.Set(pair[0], pair[1])
	}
	_, err := e.ask(ctx, http.MethodPost, path, form.Encode(),
		"Content-Type", "application/x-www-form-urlencoded", "Accept", "application/xml")
	return err
}

// health counts every job at work, whoever started it.
func (e *Engine) health(ctx context.Context) crawl.Health {
	ctx, cancel := context.WithTimeout(ctx, 2*dialPatience)
	defer cancel()
	var report struct {
		Version string   `xml:"heritrixVersion"`
		States  []string `xml:"jobs>value>crawlControllerState"`
	}
	h := crawl.Health{Engine: crawl.Heritrix, Name: e.Name, Capacity: e.capacity}
	if err := e.read(ctx, "", &report); err != nil {
		h.Trouble = err.Error()
	}
	for _, state := range report.States {
		if state != "" && state != stateFinished {
			h.Jobs++
		}
	}
	h.Version = report.Version
	return h
}

// startProxy listens at the address under which the engine sees this machine, for the engine alone.
func (e *Engine) startProxy(ctx context.Context, dial reach.Dial) (*reach.Proxy, error) {
	conn, err := (&net.Dialer{Timeout: dialPatience}).DialContext(ctx, "tcp", e.Name)
	if err != nil {
		return nil, awayError{err}
	}
	defer conn.Close()
	here, there := reach.Endpoint(conn.LocalAddr()).Addr(), reach.Endpoint(conn.RemoteAddr()).Addr()
	if there.IsLoopback() {
		return reach.StartLocalProxy(ctx, dial)
	}
	return reach.StartProxy(ctx, here, netip.PrefixFrom(there, there.BitLen()), dial)
}
