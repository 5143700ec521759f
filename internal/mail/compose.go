package mail

import (
	"bytes"
	"mime"
	netmail "net/mail"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"

	"github.com/waadmin/waadmin/internal/mail/db"
)

// envelope is a letter as it travels.
type envelope struct {
	to      string
	content []byte
}

func compose(from Address, letter db.Mail, files []Attachment, now time.Time) (envelope, error) {
	to := Address{Name: letter.ToName, Email: letter.ToEmail}.ascii()
	_, domain, _ := strings.Cut(from.Email, "@")

	m := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	m.FromMailAddress(from.header())
	m.ToMailAddress(to.header())
	if letter.ReplyEmail != "" {
		replyTo := Address{Name: letter.ReplyName, Email: letter.ReplyEmail}.ascii()
		m.ReplyToMailAddress(replyTo.header())
	}
	m.Subject(letter.Subject)
	m.SetDateWithValue(now)
	m.SetMessageIDWithValue(letter.Token + "@" + domain)
	m.SetBodyString(gomail.TypeTextPlain, letter.Body)
	for _, file := range files {
		if err := m.AttachReader(file.Name, bytes.NewReader(file.Content), file.describe); err != nil {
			return envelope{}, err
		}
	}
	var content bytes.Buffer
	_, err := m.WriteTo(&content)
	return envelope{to: to.Email, content: content.Bytes()}, err
}

func (a Address) header() *netmail.Address {
	return &netmail.Address{Name: a.Name, Address: a.Email}
}

// describe names the file as RFC 2231 says. go-mail alone uses encoded words,
// which not every reader takes in a parameter.
func (a Attachment) describe(file *gomail.File) {
	file.ContentType = gomail.ContentType(a.MediaType)
	file.Header.Set("Content-Disposition",
		mime.FormatMediaType("attachment", map[string]string{"filename": a.Name}))
}
