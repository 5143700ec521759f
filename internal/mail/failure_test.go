package mail_test

import (
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/mail"
)

func TestOnlyAnAnswerAboutTheMailboxIsARefusal(t *testing.T) {
	t.Parallel()
	f := setup(t, "")
	for _, c := range []struct {
		command string
		code    int
		text    string
		want    mail.State
	}{
		{"RCPT", 550, "5.1.1 <sender@relay.example>: No such user", mail.Refused},
		{"RCPT", 550, "5.1.1 User unknown in relay recipient table", mail.Refused},
		{"RCPT", 556, "5.1.10 Null MX", mail.Refused},
		{"RCPT", 550, "5.2.1 Disabled\x00\xff", mail.Refused},
		{"RCPT", 550, "Unrouteable address", mail.Refused},
		{"RCPT", 550, "Requested action not taken: mailbox unavailable", mail.Refused},
		{"RCPT", 450, "4.1.1 User unknown", mail.Retrying},
		{"RCPT", 552, "5.2.2 Mailbox full", mail.Retrying},
		{"RCPT", 554, "5.7.1 Recipient address rejected: Access denied", mail.Retrying},
		{"RCPT", 550, "relay not permitted", mail.Retrying},
		{"RCPT", 550, "5.1.0 Sender address rejected: User unknown", mail.Retrying},
		{"RCPT", 553, "5.1.8 Domain does not exist", mail.Retrying},
		{"RCPT", 550, "Administrative prohibition", mail.Retrying},
		{"MAIL", 550, "5.1.1 No such user", mail.Retrying},
		{"DATA", 552, "5.3.4 Too big", mail.Retrying},
	} {
		post := at(t, c.command, func(*smtp.Conn) error {
			return &smtp.SMTPError{Code: c.code, EnhancedCode: smtp.NoEnhancedCode, Message: c.text}
		})
		letter := f.with(server(t, post.URL())).try(to("jana@web.example"))
		assert.Equal(t, c.want, letter.State, c.text)
		assert.Contains(t, letter.Trouble, c.text[:12])
	}
}

func TestASilentServerIsWaitedForOnceARound(t *testing.T) {
	t.Parallel()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	const timeout = 200 * time.Millisecond
	f := setup(t, "").with(server(t, "smtp://"+listener.Addr().String()).OpenWithin(timeout))
	for range 19 {
		f.queue(to("jana@web.example"))
	}
	last := f.try(to("petr@web.example"))
	assert.Equal(t, "connect to the mail server: no answer in time", last.Trouble)
	assert.Equal(t, map[mail.State]int64{mail.Retrying: 20}, f.counts())

	require.NoError(t, listener.(*net.TCPListener).SetDeadline(time.Now().Add(timeout)))
	dialled := 0
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		dialled++
		assert.NoError(t, conn.Close())
	}
	assert.LessOrEqual(t, dialled, 1)
}

func TestARoundOutlastsOneBrokenLetterButNotThreeInARow(t *testing.T) {
	t.Parallel()
	var letters atomic.Int32
	f := setup(t, at(t, "RCPT", func(conn *smtp.Conn) error {
		if letters.Add(1) == 2 {
			return nil
		}
		return conn.Conn().Close()
	}).URL())
	for range 10 {
		f.queue(to("jana@web.example"))
	}
	f.send()
	assert.EqualValues(t, 5, letters.Load())
	assert.Equal(t, map[mail.State]int64{mail.Sent: 1, mail.Retrying: 9}, f.counts())
}
