package warc

import (
	"io"
	"time"
)

// ProfiledField is our own. It marks a record that was captured with a browser profile,
// and goes wherever the record is copied.
const ProfiledField = "Waadmin-Profiled"

// IsProfiled reports whether the record has that mark.
func (r *Record) IsProfiled() bool { return r.Header.Get(ProfiledField) != "" }

// The starts of the names of a page's screenshot and text, as Browsertrix has them.
const (
	ViewPrefix = "urn:view:"
	TextPrefix = "urn:text:"
)

// WriteResource writes a record of something that no server sent.
func (e *Encoder) WriteResource(
	w io.Writer, name string, at time.Time, contentType string, content []byte,
) error {
	x := Exchange{URL: name, At: at, BareType: contentType, Response: section(content)}
	return e.writeRecord(w, x.response())
}

// Rewrite writes a record with another block, and gives its payload's digest. A revisit
// takes the one that is referred to.
func (e *Encoder) Rewrite(
	w io.Writer, fields Fields, block *io.SectionReader, headSize int64, referred string,
) (string, error) {
	at, err := parseDate(fields.Get("WARC-Date"))
	if err != nil {
		return "", err
	}
	r := newRecord{
		kind: fields.Get("WARC-Type"), id: fields.Get("WARC-Record-ID"), at: at,
		block: block, headSize: headSize, payloadDigest: referred,
		fields: fields.Without("WARC-Type", "WARC-Record-ID", "WARC-Date", "Content-Length",
			"WARC-Payload-Digest", "WARC-Block-Digest"),
	}
	r.hasPayload = r.kind != "revisit" && referred != ""
	err = e.writeRecord(w, r)
	return e.payloadDigest, err
}
