// Package mailtest runs a real SMTP server on loopback, and decodes what it receives.
package mailtest

import (
	"crypto/tls"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/require"
)

// Options add a login, TLS or faults to a server.
type Options struct {
	// User and Password, if set, are demanded of every sender.
	User, Password string
	// TLS is offered by STARTTLS, or used from the start if ImplicitTLS is set.
	TLS         *tls.Config
	ImplicitTLS bool
	// Before is called ahead of the answer to MAIL, RCPT and the end of DATA.
	// It may block, or give an *smtp.SMTPError as the answer.
	Before func(command string, conn *smtp.Conn) error
}

// Server is a mail server that keeps what it is given.
type Server struct {
	tb      testing.TB
	options Options
	url     string

	mu        sync.Mutex
	received  []Received
	refused   []string
	deferring bool
}

// New starts a server that takes every letter. It stops when the test ends.
func New(tb testing.TB) *Server {
	tb.Helper()
	return Start(tb, Options{})
}

// Start is New with options.
func Start(tb testing.TB, options Options) *Server {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	s := &Server{tb: tb, options: options, url: "smtp://" + listener.Addr().String()}
	if options.ImplicitTLS {
		listener, s.url = tls.NewListener(listener, options.TLS), "smtps://"+listener.Addr().String()
	}
	server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) {
		return &session{server: s, conn: conn}, nil
	}))
	server.Domain, server.TLSConfig, server.AllowInsecureAuth = "localhost", options.TLS, true
	server.MaxLineLength = 1000
	server.ErrorLog = quiet{}
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) })
	tb.Cleanup(func() {
		_ = server.Close()
		_ = listener.Close() // Serve may not have begun.
		serving.Wait()
	})
	return s
}

// URL is the value for --smtp-url, without a user or password.
func (s *Server) URL() string { return s.url }

// Received lists the letters taken so far, in order.
func (s *Server) Received() []Received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.received)
}

// Refuse answers this recipient with 550 5.1.1 from now on.
func (s *Server) Refuse(email string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refused = append(s.refused, strings.ToLower(email))
}

// Defer answers every recipient with 451 while it is on.
func (s *Server) Defer(on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deferring = on
}

func (s *Server) judge(recipient string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.deferring:
		return &smtp.SMTPError{
			Code: 451, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "Try again later",
		}
	case slices.Contains(s.refused, strings.ToLower(recipient)):
		return &smtp.SMTPError{
			Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1},
			Message: "<" + recipient + ">: No such user",
		}
	}
	return nil
}

func (s *Server) keep(letter Received) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.received = append(s.received, letter)
}

// quiet drops the server's notes on connections that a test breaks on purpose.
type quiet struct{}

func (quiet) Printf(string, ...any) {}
func (quiet) Println(...any)        {}
