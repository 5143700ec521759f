package browser

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
)

// certificate is what the gateway shows for every site. Chromium trusts it by its key.
type certificate struct {
	tls.Certificate
	pin string
}

func newCertificate() (*certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	own := &x509.Certificate{DNSNames: []string{"gateway.invalid"}}
	signed, err := x509.CreateCertificate(rand.Reader, own, own, key.Public(), key)
	if err != nil {
		return nil, err
	}
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	sum := sha256.Sum256(public)
	return &certificate{
		Certificate: tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key},
		pin:         base64.StdEncoding.EncodeToString(sum[:]),
	}, err
}

func (c *certificate) forHost(string) (*tls.Certificate, error) { return &c.Certificate, nil }
