package apptest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
)

// WithMail is New with a real SMTP server, which keeps what it is sent.
func WithMail(t *testing.T) (*Env, *mailtest.Server) {
	t.Helper()
	smtp := mailtest.New(t)
	server, err := mail.ParseServer(smtp.URL(), "Web archive <archive@library.example>")
	require.NoError(t, err)
	return New(t, func(c *app.Config) { c.Mail = server }), smtp
}
