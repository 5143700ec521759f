package mail_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/mail"
	"github.com/waadmin/waadmin/internal/mail/mailtest"
)

func TestACzechLetterWithAPDFArrivesIntact(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	f := setup(t, post.URL())
	m := mail.Message{
		To:      mail.Address{Name: `Ing. Řehoř "Žluťoučký", Ph.D.`, Email: "Rehor@háčky.example"},
		ReplyTo: mail.Address{Name: "Šárka Nováková", Email: "sarka@knihovna.example"},
		Subject: strings.Repeat("Žádost o souhlas s archivací – ", 5) + "děkujeme",
		Body:    "Vážený pane,\n.\n..\n" + strings.Repeat("příliš žluťoučký kůň ", 90) + "\n",
		Attachments: []mail.Attachment{
			{
				Name: "Smlouva č. 12.pdf", MediaType: "application/pdf",
				Content: bytes.Repeat([]byte("%PDF\x00\xff\r\n.\r\n"), 5000),
			},
			{Name: "empty.txt", MediaType: "text/plain", Content: []byte{}},
		},
	}
	letter := f.try(m)
	require.Equal(t, mail.Sent, letter.State, letter.Trouble)
	assert.Equal(t, m.To, letter.To)
	assert.Equal(t, []string{"Smlouva č. 12.pdf", "empty.txt"}, letter.AttachmentNames)
	assert.WithinDuration(t, f.clock.Now(), *letter.SentAt, 0)

	got := post.Received()[0]
	assert.Equal(t, mail.Address{Name: "Český webový archiv", Email: got.Sender}, got.From)
	assert.Equal(t, []string{"Rehor@xn--hky-ela4t.example"}, got.Recipients)
	assert.Equal(t, m.To.Name, got.To.Name)
	assert.Equal(t, m.ReplyTo, got.ReplyTo)
	assert.Equal(t, m.Subject, got.Subject)
	assert.Equal(t, m.Body, got.Body)
	assert.Equal(t, m.Attachments, got.Attachments)
	assert.Equal(t, "Mon, 02 Mar 2026 09:00:00 +0000", got.Header.Get("Date"))
	assert.False(t, bytes.ContainsFunc(got.Raw, func(r rune) bool { return r > '~' }))
}

func TestNoNameCanAddAHeaderOrARecipient(t *testing.T) {
	t.Parallel()
	post := mailtest.New(t)
	f := setup(t, post.URL())
	texts := []string{
		"plain", "A\r\nBcc: x@other.example", "A\nX-Added: 1\n\nbody", "A\rX-Added: 1",
		"A\x00\xff\u0085\u2028X-Added: 1", `A" <x@other.example>, "B`, `Ž\ž`, `Ž" <x@other.example>`,
		"A\r\n.\r\nRCPT TO:<x@other.example>", strings.Repeat(`"`, 3000), strings.Repeat("ž", 3000),
		"=?utf-8?q?A=0D=0AX-Added=3A_1?=",
	}
	for i, text := range texts {
		letter := f.try(mail.Message{
			To:      mail.Address{Name: text, Email: "jana@web.example"},
			ReplyTo: mail.Address{Name: text, Email: "sarka@knihovna.example"},
			Subject: text, Body: text,
			Attachments: []mail.Attachment{{Name: text + ".pdf", MediaType: text}},
		})
		require.Equal(t, mail.Sent, letter.State, "%q: %s", text, letter.Trouble)
		got, plain := post.Received()[i], post.Received()[0]
		assert.Equal(t, []string{"jana@web.example"}, got.Recipients)
		assert.Equal(t, letter.To, got.To)
		assert.Equal(t, letter.ReplyTo, got.ReplyTo)
		assert.Equal(t, letter.Subject, got.Subject)
		assert.ElementsMatch(t,
			slices.Collect(maps.Keys(plain.Header)), slices.Collect(maps.Keys(got.Header)))
		require.Len(t, got.Attachments, 1)
		assert.Equal(t, letter.AttachmentNames[0], got.Attachments[0].Name)
		assert.Regexp(t, `\.pdf$`, got.Attachments[0].Name)
		assert.Equal(t, "application/octet-stream", got.Attachments[0].MediaType)
	}
}

func TestABadAddressIsRefusedAndLeavesTheTransactionUsable(t *testing.T) {
	t.Parallel()
	f := setup(t, "")
	f.commit(func(tx pgx.Tx) error {
		for _, email := range []string{
			"jana", "jana@", "@web.example", "a@web.example, b@web.example", "a@b@web.example",
			"Jana <a@web.example>", "a@web.example\r\nBcc: x@other.example", "a@web.example> X",
			"a..b@web.example", "a@web..example", "a@web.example.", "a@web\xff.example",
			"a\x00@b.example", "novák@web.example", strings.Repeat("a", 65) + "@web.example",
		} {
			m := to(email)
			m.ReplyTo.Email = email
			_, err := f.Queue(t.Context(), tx, m)
			var invalid fault.Invalid
			require.ErrorAs(t, err, &invalid, "%q", email)
			assert.Equal(t, []string{"reply_to", "to"}, invalid.Fields())
		}
		_, err := f.Queue(t.Context(), tx, to(" o'brien+web@web.example "))
		return err
	})
	assert.Equal(t, map[mail.State]int64{mail.Waiting: 1}, f.counts())
}
