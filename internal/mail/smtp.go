package mail

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/wneessen/go-mail/smtp"
)

const quitTimeout = 2 * time.Second

// deliver hands one letter over, and returns nil once the server has taken it.
// It talks SMTP itself because go-mail's client reports a failure after that
// point as a failure to send, and hides the server's answer to the recipient.
func (s Server) deliver(ctx context.Context, e envelope) *failure {
	return s.converse(ctx, func(client *smtp.Client, keepOpen func() bool) *failure {
		return s.transfer(client, e, keepOpen)
	})
}

// converse runs talk once signed in. The end of ctx breaks it off, until it calls keepOpen.
func (s Server) converse(
	ctx context.Context, talk func(client *smtp.Client, keepOpen func() bool) *failure,
) *failure {
	deadline := time.Now().Add(s.openTimeout)
	conn, err := (&net.Dialer{Deadline: deadline}).DialContext(ctx, "tcp", s.address())
	if err != nil {
		return &failure{opening, err}
	}
	defer conn.Close()
	keepOpen := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer keepOpen()

	// SetDeadline fails only on a closed connection, whose next use fails too.
	_ = conn.SetDeadline(deadline)
	client, err := s.open(conn)
	if err != nil {
		return &failure{opening, err}
	}
	defer func() {
		_ = conn.SetDeadline(time.Now().Add(quitTimeout))
		_ = client.Quit() // The outcome is settled.
	}()
	_ = conn.SetDeadline(time.Now().Add(s.sendTimeout))
	return talk(client, keepOpen)
}

func (s Server) nameSender(client *smtp.Client) *failure {
	if err := client.Mail("<" + s.from.Email + ">"); err != nil {
		return &failure{namingSender, err}
	}
	return nil
}

func (s Server) transfer(client *smtp.Client, e envelope, keepOpen func() bool) *failure {
	if f := s.nameSender(client); f != nil {
		return f
	}
	if err := client.Rcpt("<" + e.to + ">"); err != nil {
		return &failure{namingRecipient, err}
	}
	data, err := client.Data()
	if err != nil {
		return &failure{writing, err}
	}
	if _, err := data.Write(e.content); err != nil {
		return &failure{writing, err}
	}
	// Close ends the letter. Whoever left before the answer would send it twice.
	if !keepOpen() {
		return &failure{writing, net.ErrClosed}
	}
	if err := data.Close(); err != nil {
		return &failure{writing, err}
	}
	return nil
}

func (s Server) open(conn net.Conn) (*smtp.Client, error) {
	if s.implicitTLS {
		conn = tls.Client(conn, s.tlsConfig())
	}
	client, err := smtp.NewClient(conn, s.host)
	if err != nil {
		return nil, err
	}
	// All is ASCII, and a letter marked SMTPUTF8 bounces at a hop without it.
	client.SkipSMTPUTF8(true)
	if err := client.Hello(machineName()); err != nil {
		return nil, err
	}
	if offered, _ := client.Extension("STARTTLS"); offered && !s.implicitTLS {
		if err := client.StartTLS(s.tlsConfig()); err != nil {
			return nil, fmt.Errorf("start TLS: %w", err)
		}
	}
	if s.password != "" {
		if err := s.logIn(client); err != nil {
			return nil, fmt.Errorf("log in: %w", err)
		}
	}
	return client, nil
}

// tlsConfig takes any certificate for STARTTLS on loopback: plain text would
// do there, and a machine's own mail server seldom has one for "localhost".
func (s Server) tlsConfig() *tls.Config {
	return &tls.Config{
		ServerName: s.host, RootCAs: s.roots, InsecureSkipVerify: s.loopback && !s.implicitTLS,
	}
}

func (s Server) logIn(client *smtp.Client) error {
	if _, encrypted := client.TLSConnectionState(); !encrypted && !s.loopback {
		return errors.New("the server offers no STARTTLS, and the password is not sent without it")
	}
	_, offer := client.Extension("AUTH")
	switch methods := strings.Fields(strings.ToUpper(offer)); {
	case slices.Contains(methods, "PLAIN"):
		return client.Auth(smtp.PlainAuth("", s.user, s.password, s.host, s.loopback))
	case slices.Contains(methods, "LOGIN"):
		return client.Auth(smtp.LoginAuth(s.user, s.password, s.host, s.loopback))
	case slices.Contains(methods, "CRAM-MD5"):
		return client.Auth(smtp.CRAMMD5Auth(s.user, s.password))
	}
	return errors.New("the server offers none of PLAIN, LOGIN and CRAM-MD5")
}

// Check signs in and names the sender, as for a letter, but sends none.
func (s Server) Check(ctx context.Context) error {
	f := s.converse(ctx, func(c *smtp.Client, _ func() bool) *failure { return s.nameSender(c) })
	if f != nil {
		return errors.New(f.trouble())
	}
	return nil
}
