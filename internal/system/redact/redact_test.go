package redact_test

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/system/redact"
)

func TestSecretsGoAndTheRestStays(t *testing.T) {
	t.Parallel()
	engines := "https://a:first%20engine@one:8443,https://b:second,engine@two:8443"
	filter := redact.New(append(redact.PasswordsIn(engines), "postgres")...)
	for text, want := range map[string]string{
		"open postgres://u:a/b@c@host/db: no":   "open postgres://u:[hidden]@host/db: no",
		"host=db password=abc user=u":           "host=db password=[hidden] user=u",
		"GET /join/" + rand.Text() + ": gone":   "GET /join/[hidden]: gone",
		"Bearer waadmin_" + rand.Text():         "Bearer waadmin_[hidden]",
		"535 first engine, second,engine: no":   "535 [hidden], [hidden]: no",
		"http://a.cz:80/@name at /var/postgres": "http://a.cz:80/@name at /var/postgres",
		"sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ": "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ",
	} {
		assert.Equal(t, want, filter.Text(text))
	}
}

func TestALogLosesASecretWhereverItStands(t *testing.T) {
	t.Parallel()
	const secret = `a "quoted" secret`
	var out strings.Builder
	log := slog.New(
		slog.NewJSONHandler(&out, &slog.HandlerOptions{ReplaceAttr: redact.New(secret).Attr}))
	log.With("a", secret).WithGroup("b").Info(secret, "c", errors.New(secret), "d", []string{secret})
	assert.NotContains(t, out.String(), "quoted")
	assert.Equal(t, 4, strings.Count(out.String(), redact.Mark))
}

func FuzzNoPasswordOfAnAddressIsLeft(f *testing.F) {
	for _, seed := range []string{"", "@", "a:b/c?d#e", "%zz", "žluť oučký", "x://y,z"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, odd string) {
		password := "Begin" + odd + "Finish"
		address := url.URL{Scheme: "smtp", User: url.UserPassword("u", password), Host: "host"}
		assert.Equal(t, "smtp://u:[hidden]@host", redact.Filter{}.Text(address.String()))
		filter := redact.New(redact.PasswordsIn(address.String())...)
		assert.NotContains(t, filter.Text("refused: "+password), password)
	})
}
