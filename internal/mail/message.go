package mail

import (
	"cmp"
	"mime"
	"path"
	"strings"
	"unicode"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Message is a letter to be queued. ReplyTo is optional.
type Message struct {
	To, ReplyTo Address
	Subject     string
	// Body is plain text.
	Body        string
	Attachments []Attachment
}

// Attachment is a file that a letter carries.
type Attachment struct {
	Name, MediaType string
	Content         []byte
}

// These many bytes keep a header's line within SMTP's 998, however it is encoded.
const maxName, maxExtension, maxMediaType, maxSubject = 200, 10, 120, 900

// tidy mends what it can, so that an odd name never stops a desk's change.
func (m Message) tidy() Message {
	return Message{
		To: m.To.tidy(), ReplyTo: m.ReplyTo.tidy(),
		Subject: oneLine(m.Subject, maxSubject), Body: plainText(m.Body),
		Attachments: postgres.Map(m.Attachments, Attachment.tidy),
	}
}

func (m Message) check() error {
	problems := fault.Invalid{}
	if m.To.Email == "" {
		problems.Add("to", "required")
	}
	if !ValidEmail(m.To.Email) {
		problems.Add("to", "email")
	}
	if m.ReplyTo.Email != "" && !ValidEmail(m.ReplyTo.Email) {
		problems.Add("reply_to", "email")
	}
	return problems.Err()
}

func (a Attachment) tidy() Attachment {
	name := strings.NewReplacer("/", "-", `\`, "-").Replace(a.Name)
	extension := path.Ext(name)
	if len(extension) > maxExtension {
		extension = ""
	}
	name = oneLine(strings.TrimSuffix(name, extension), maxName) + oneLine(extension, maxExtension)
	a.Name = cmp.Or(name, "attachment")

	kind, parameters, _ := mime.ParseMediaType(a.MediaType)
	a.MediaType = mime.FormatMediaType(kind, parameters)
	if !strings.Contains(kind, "/") || a.MediaType == "" || len(a.MediaType) > maxMediaType {
		a.MediaType = "application/octet-stream"
	}
	return a
}

// oneLine turns each run of spaces and control characters into one space, and
// cuts the text to a number of bytes.
func oneLine(text string, limit int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) || r == ' '
	})
	// A reader would decode what follows "=?", and that may hide a line break.
	text = strings.ReplaceAll(strings.Join(words, " "), "=?", "= ?")
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), limit)], ""))
}

// plainText ends lines with LF, and drops other control characters but tabs.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text))
}
