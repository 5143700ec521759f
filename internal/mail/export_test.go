package mail

import (
	"crypto/x509"
	"time"
)

// Remote treats a server on loopback as if it were on another machine.
func (s Server) Remote(roots *x509.CertPool) Server {
	s.loopback, s.roots = false, roots
	return s
}

func (s Server) OpenWithin(timeout time.Duration) Server {
	s.openTimeout = timeout
	return s
}
