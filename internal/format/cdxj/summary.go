package cdxj

import (
	"cmp"
	"crypto/sha1"
	"encoding/base32"
	"hash"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

// summary is what is kept of a record once it has been read.
type summary struct {
	entry            Entry
	id, concurrentTo string
	listed           bool // It gets a line in the index.
	paired           bool // It belongs to the record before it.
}

// summarise reads one record. Of a damaged one it gives what could be read,
// together with the error.
func summarise(records *warc.Reader, name string, inDetail bool) (summary, error) {
	record, err := records.Next()
	if err != nil {
		return summary{}, err
	}
	s := summary{
		entry: Entry{
			URL: record.Target(), Type: record.Type(),
			File: filepath.Base(name), Offset: record.Offset,
		},
		id:           record.Header.Get("WARC-Record-ID"),
		concurrentTo: record.Header.Get("WARC-Concurrent-To"),
	}
	var unreadable error
	switch {
	case record.Type() == "request":
		unreadable = s.entry.readRequest(record)
	case isListed(record):
		unreadable = s.entry.identify(record)
		if s.listed = unreadable == nil; s.listed {
			unreadable = s.entry.describe(record, inDetail)
		}
	case inDetail && record.Type() == "metadata":
		s.listed = s.entry.readEmbed(record)
	}
	s.entry.Length, err = records.Finish()
	if err == nil && unreadable != nil {
		err = &warc.DamageError{File: name, Offset: record.Offset, Err: unreadable}
	}
	s.entry.Damage = err
	return s, err
}

func isListed(record *warc.Record) bool {
	switch record.Type() {
	case "response", "revisit":
		return true
	case "resource", "metadata":
		return record.Header.Get("Content-Type") != "application/warc-fields" &&
			(record.Type() == "resource" || record.Target() != "")
	}
	return false
}

func (e *Entry) identify(record *warc.Record) (err error) {
	if e.URL == "" {
		return warc.ErrNoTarget
	}
	e.Key = weburl.TargetKey(asUTF8(e.URL))
	e.At, err = record.Date()
	return err
}

func (e *Entry) describe(record *warc.Record, inDetail bool) error {
	message, err := record.ReadMessage()
	if message.Header != nil {
		e.Status, e.Location = strconv.Itoa(message.Status), message.Header.Get("Location")
	}
	switch e.Type {
	case "revisit":
		e.MediaType = "warc/revisit"
	case "response":
		e.MediaType = mediaType(message.Header.Get("Content-Type"))
	default:
		e.MediaType = mediaType(record.Header.Get("Content-Type"))
	}
	e.Digest = record.Header.Get("WARC-Payload-Digest")
	if inDetail {
		e.Detail = detailOf(record, message)
	}
	if e.Type == "revisit" {
		return err
	}
	return cmp.Or(err, e.hash(record, message, inDetail))
}

func detailOf(record *warc.Record, message warc.Message) Detail {
	d := Detail{
		ID: record.Header.Get("WARC-Record-ID"), ServedType: mediaType(record.ServedType(message)),
		Profiled: record.IsProfiled(),
	}
	if record.Type() == "revisit" {
		d.RefersTo, d.RefersAt = record.RefersTo()
		d.NotModified, d.Payload.Size = record.IsNotModified(), record.LeftOut(message)
	}
	return d
}

// hash reads the payload once for both its digest, if none is stated, and its identity.
func (e *Entry) hash(record *warc.Record, message warc.Message, inDetail bool) (err error) {
	var digest hash.Hash
	asSent := io.Discard
	if e.Digest == "" {
		digest = sha1.New()
		asSent = digest
	}
	if inDetail {
		e.Payload = record.Identify(message, asSent)
	}
	if digest != nil {
		_, err = record.Block.WriteTo(digest)
		e.Digest = "sha1:" + base32.StdEncoding.EncodeToString(digest.Sum(nil))
	}
	return err
}

func mediaType(contentType string) string {
	if end := strings.IndexAny(contentType, "; \t"); end >= 0 {
		return contentType[:end]
	}
	return contentType
}
