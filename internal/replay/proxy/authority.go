package proxy

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay/proxy/db"
)

const (
	authorityYears = 10
	// A site's certificate is made anew long before it ends.
	certificateLife  = 7 * 24 * time.Hour
	keptCertificates = 1000
)

// Authority signs a certificate for each site that a reader asks for.
type Authority struct {
	certificate  *x509.Certificate
	key, siteKey *ecdsa.PrivateKey
	// clock is the one by which browsers judge a certificate.
	clock clockwork.Clock

	mu   sync.Mutex
	made map[string]*tls.Certificate
}

// Authority gives the archive's own, which it makes at the first call.
func (d *Desk) Authority(ctx context.Context, clock clockwork.Clock) (a *Authority, err error) {
	defer fault.Wrap(&err, "load the proxy's certificate authority")
	a = &Authority{clock: clock, made: map[string]*tls.Certificate{}}
	fresh, err := newAuthority(clock.Now())
	if err == nil {
		err = db.New(d.pool).AddAuthority(ctx, fresh)
	}
	stored, failure := db.New(d.pool).Authority(ctx)
	if err := cmp.Or(err, failure); err != nil {
		return nil, err
	}
	if a.certificate, err = x509.ParseCertificate(stored.Certificate); err != nil {
		return nil, err
	}
	if a.key, err = x509.ParseECPrivateKey(stored.Key); err != nil {
		return nil, err
	}
	a.siteKey, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return a, err
}

func newAuthority(now time.Time) (row db.AddAuthorityParams, _ error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return row, err
	}
	own := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "waadmin replay proxy " + rand.Text()[:8]},
		NotBefore: now.AddDate(0, 0, -1), NotAfter: now.AddDate(authorityYears, 0, 0),
		IsCA: true, BasicConstraintsValid: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
	}
	row.Certificate, err = x509.CreateCertificate(rand.Reader, own, own, key.Public(), key)
	if err != nil {
		return row, err
	}
	row.Key, err = x509.MarshalECPrivateKey(key)
	return row, err
}

// PEM is the certificate that readers' browsers must trust.
func (a *Authority) PEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.certificate.Raw})
}

// Certify gives the certificate of a site.
func (a *Authority) Certify(host string) (*tls.Certificate, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := a.clock.Now()
	if made := a.made[host]; made != nil && made.Leaf.NotAfter.Sub(now) > certificateLife/2 {
		return made, nil
	}
	site := &x509.Certificate{
		NotBefore: now.AddDate(0, 0, -1), NotAfter: now.Add(certificateLife),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{
			x509.ExtKeyUsageServerAuth,
		},
	}
	if ip := net.ParseIP(host); ip != nil {
		site.IPAddresses = []net.IP{ip}
	} else {
		site.DNSNames = []string{host}
	}
	signed, err := x509.CreateCertificate(rand.Reader, site, a.certificate, a.siteKey.Public(), a.key)
	if err != nil {
		return nil, err
	}
	if len(a.made) >= keptCertificates {
		clear(a.made)
	}
	a.made[host] = &tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: a.siteKey, Leaf: site}
	return a.made[host], nil
}
