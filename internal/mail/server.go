package mail

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	// The time to connect, encrypt and log in.
	openTimeout = 30 * time.Second
	// The time to hand one letter over.
	sendTimeout = 2 * time.Minute
)

// Server is the SMTP server that takes the letters. The zero value is none.
type Server struct {
	host, port     string
	user, password string
	from           Address
	implicitTLS    bool
	loopback       bool

	// roots is nil for the system's certificates.
	roots                    *x509.CertPool
	openTimeout, sendTimeout time.Duration
}

// errBadURL quotes nothing: any part of a malformed URL may be the password.
var errBadURL = errors.New("read the SMTP URL: write it as smtp://user:password@host:587 " +
	"or smtps://user:password@host:465, with special characters in the password percent-encoded")

// ParseServer reads --smtp-url and --mail-from. An empty URL gives no server.
// Without from, the sender is the URL's user if that is an address, and else
// waadmin at this machine's name.
func ParseServer(rawURL, from string) (Server, error) {
	if rawURL == "" {
		return Server{}, nil
	}
	u, err := url.Parse(rawURL)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return Server{}, errBadURL
	}
	usualPort, known := map[string]string{"smtp": "25", "smtps": "465"}[u.Scheme]
	s := Server{
		host: u.Hostname(), port: cmp.Or(u.Port(), usualPort), user: u.User.Username(),
		implicitTLS: u.Scheme == "smtps", loopback: isLoopback(u.Hostname()),
		openTimeout: openTimeout, sendTimeout: sendTimeout,
	}
	s.password, _ = u.User.Password()
	if port, err := strconv.ParseUint(s.port, 10, 16); !known || err != nil || port == 0 {
		return Server{}, errBadURL
	}
	if ascii, err := domains.ToASCII(s.host); err == nil {
		s.host = ascii
	}
	if s.from, err = parseSender(from, s.user); err != nil {
		return Server{}, err
	}
	return s, nil
}

// From is the sender of every letter.
func (s Server) From() Address { return s.from }

// String names the server without its user and password.
func (s Server) String() string {
	switch {
	case s.host == "":
		return ""
	case s.implicitTLS:
		return "smtps://" + s.address()
	}
	return "smtp://" + s.address()
}

func (s Server) address() string { return net.JoinHostPort(s.host, s.port) }

func parseSender(from, user string) (Address, error) {
	if from == "" {
		email, _ := asciiEmail(user)
		return Address{Email: cmp.Or(email, "waadmin@"+machineName())}, nil
	}
	parsed, err := netmail.ParseAddress(from)
	if err != nil || !ValidEmail(parsed.Address) {
		return Address{}, fmt.Errorf("read the sender %q: write it as archive@example.org "+
			"or Web Archive <archive@example.org>", from)
	}
	return Address{Name: parsed.Name, Email: parsed.Address}.tidy().ascii(), nil
}

func machineName() string {
	name, _ := os.Hostname()
	if name, err := domains.ToASCII(strings.TrimSuffix(name, ".")); err == nil {
		return name
	}
	return "localhost"
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
