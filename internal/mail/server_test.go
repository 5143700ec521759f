package mail_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
)

func TestTheSenderIsTheFlagElseTheUserElseTheMachine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ url, from, server, sender string }{
		{"smtp://mx.example", "Ž <a@háčky.example>", "smtp://mx.example:25", "^Ž a@xn--hky"},
		{"smtps://a@b.example:secret@mx.example/", "", "smtps://mx.example:465", "^ a@b.example$"},
		{"smtp://archive:secret@[::1]:587", "", "smtp://[::1]:587", "^ waadmin@."},
	} {
		s, err := mail.ParseServer(c.url, c.from)
		require.NoError(t, err)
		assert.Equal(t, c.server, fmt.Sprint(s))
		assert.Regexp(t, c.sender, s.From().Name+" "+s.From().Email)
	}
	_, err := mail.ParseServer("smtp://mx.example", "a@b.example\r\nBcc: x@other.example")
	assert.ErrorContains(t, err, "read the sender")
}

func TestABadURLIsRefusedWithoutShowingItsPassword(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"a:secret@mx.example", "http://a:secret@mx.example:25", "smtp://a:secret%zz@mx.example",
		"smtp://a:1/secret@mx.example", "smtp://a:1#secret@mx.example", "smtp://a:secret@",
		"smtp://a:secret@mx.example:99999", "smtp://a:secret@mx.example?tls=no",
	} {
		_, err := mail.ParseServer(url, "")
		require.Error(t, err, url)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestAPasswordTravelsOnlyEncryptedOrOnLoopback(t *testing.T) {
	t.Parallel()
	issuer := httptest.NewTLSServer(nil)
	issuer.Close()
	certificate := &tls.Config{Certificates: issuer.TLS.Certificates}
	trusted, untrusted := x509.NewCertPool(), x509.NewCertPool()
	trusted.AddCert(issuer.Certificate())
	plain, startTLS := mailtest.Options{}, mailtest.Options{TLS: certificate}
	implicit := mailtest.Options{TLS: certificate, ImplicitTLS: true}

	for name, c := range map[string]struct {
		options           mailtest.Options
		remote            *x509.CertPool
		password, trouble string
	}{
		"plain on loopback":    {plain, nil, "s%2Fcret", ""},
		"STARTTLS on loopback": {startTLS, nil, "s%2Fcret", ""},
		"STARTTLS":             {startTLS, trusted, "s%2Fcret", ""},
		"TLS":                  {implicit, trusted, "s%2Fcret", ""},
		"plain":                {plain, trusted, "s%2Fcret", "offers no STARTTLS"},
		"untrusted STARTTLS":   {startTLS, untrusted, "s%2Fcret", "certificate"},
		"untrusted TLS":        {implicit, untrusted, "s%2Fcret", "certificate"},
		"wrong password":       {startTLS, trusted, "no-secret", "log in: 535 5.7.8"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.options.User, c.options.Password = "archive", "s/cret"
			post := mailtest.Start(t, c.options)
			s := server(t, strings.Replace(post.URL(), "//", "//archive:"+c.password+"@", 1))
			if c.remote != nil {
				s = s.Remote(c.remote)
			}
			letter := setup(t, "").with(s).try(to("jana@web.example"))
			if c.trouble == "" {
				require.Equal(t, mail.Sent, letter.State, letter.Trouble)
				assert.Equal(t, c.options.TLS != nil, post.Received()[0].Encrypted)
				return
			}
			assert.Equal(t, mail.Retrying, letter.State)
			assert.Contains(t, letter.Trouble, c.trouble)
			assert.NotContains(t, letter.Trouble, "cret")
		})
	}
}
