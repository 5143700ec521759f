package mailtest

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	netmail "net/mail"
	"net/textproto"
	"strings"

	"github.com/waadmin/waadmin/internal/mail"
)

// Received is a letter as its reader would see it.
type Received struct {
	From, To, ReplyTo mail.Address
	Subject           string
	// Body ends its lines with LF. SMTP adds one to a letter that ends without.
	Body        string
	Header      netmail.Header
	Attachments []mail.Attachment
	// Sender and Recipients are the envelope's.
	Sender     string
	Recipients []string
	Encrypted  bool
	Raw        []byte
}

func decode(raw []byte) (Received, error) {
	m, err := netmail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		return Received{}, err
	}
	r := Received{Header: m.Header, Raw: raw}
	addresses := map[string]*mail.Address{"From": &r.From, "To": &r.To, "Reply-To": &r.ReplyTo}
	for name, address := range addresses {
		if m.Header.Get(name) == "" {
			continue
		}
		parsed, err := netmail.ParseAddress(m.Header.Get(name))
		if err != nil {
			return r, err
		}
		*address = mail.Address{Name: parsed.Name, Email: parsed.Address}
	}
	if r.Subject, err = new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject")); err != nil {
		return r, err
	}
	err = r.addPart(textproto.MIMEHeader(m.Header), m.Body)
	return r, err
}

func (r *Received) addPart(header textproto.MIMEHeader, body io.Reader) error {
	kind, parameters, err := mime.ParseMediaType(header.Get("Content-Type"))
	if err != nil {
		return err
	}
	if strings.HasPrefix(kind, "multipart/") {
		return r.addParts(multipart.NewReader(body, parameters["boundary"]))
	}
	switch header.Get("Content-Transfer-Encoding") {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	content, err := io.ReadAll(body)
	disposition, file, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
	if disposition == "attachment" {
		r.Attachments = append(r.Attachments,
			mail.Attachment{Name: file["filename"], MediaType: kind, Content: content})
	} else {
		r.Body += strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	return err
}

func (r *Received) addParts(parts *multipart.Reader) error {
	for {
		part, err := parts.NextRawPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := r.addPart(part.Header, part); err != nil {
			return err
		}
	}
}
