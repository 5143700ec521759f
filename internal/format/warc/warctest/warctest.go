// Package warctest makes WARC text for tests, without the writer, so that a
// test can also make what the writer never would.
package warctest

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"

	"github.com/waadmin/waadmin/internal/format/warc"
)

// Date is the date of a record that is given no other.
const Date = "2024-05-01T10:00:00Z"

// Record is one record with its trailer. Fields are whole lines, such as
// "WARC-Truncated: length".
func Record(kind, target, block string, fields ...string) string {
	header := strings.Join(append([]string{"WARC/1.1", "WARC-Type: " + kind}, fields...), "\r\n")
	if !strings.Contains(header, "WARC-Date:") {
		header += "\r\nWARC-Date: " + Date
	}
	return fmt.Sprintf("%s\r\nWARC-Target-URI: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
		header, target, len(block), block)
}

// HTTP is a request or a response: its first line, its fields and its body.
func HTTP(first, body string, fields ...string) string {
	return strings.Join(append([]string{first}, fields...), "\r\n") + "\r\n\r\n" + body
}

// Page is a response record for a plain 200.
func Page(target, body string, fields ...string) string {
	return Record("response", target, HTTP("HTTP/1.1 200 OK", body, "Content-Type: text/html"),
		fields...)
}

// Gzip compresses each text as a member of its own.
func Gzip(texts ...string) string {
	var file bytes.Buffer
	member := gzip.NewWriter(&file)
	for _, text := range texts {
		// Writing to a buffer cannot fail.
		member.Reset(&file)
		_, _ = io.WriteString(member, text)
		_ = member.Close()
	}
	return file.String()
}

// Revisit is a revisit of the page with that body, which lies under the address of.
func Revisit(target, of, body string, fields ...string) string {
	head := HTTP(
		"HTTP/1.1 200 OK", "", "Content-Type: text/html", fmt.Sprint("Content-Length: ", len(body)),
	)
	return Record("revisit", target, head, append(fields,
		"WARC-Refers-To-Target-URI: "+of, "WARC-Payload-Digest: "+warc.Digest([]byte(body)))...)
}

// Reply is a response record of any media type.
func Reply(target, mediaType, body string, fields ...string) string {
	return Record(
		"response", target, HTTP("HTTP/1.1 200 OK", body, "Content-Type: "+mediaType), fields...,
	)
}

// Via is a crawler's note that it came to the target from another document, by a path of steps.
func Via(target, via, steps string, fields ...string) string {
	return Record("metadata", target, "via: "+via+"\r\nhopsFromSeed: "+steps+"\r\n",
		append(fields, "Content-Type: application/warc-fields")...)
}

// Post is a request with a body, and its response.
func Post(target, mediaType, sent, answer string) string {
	id := fmt.Sprintf("<urn:test:%x>", sha256.Sum256([]byte(sent)))
	request := HTTP(
		"POST / HTTP/1.1", sent, "Content-Type: "+mediaType, fmt.Sprint("Content-Length: ", len(sent)),
	)
	return Page(target, answer, "WARC-Record-ID: "+id) + Record(
		"request", target, request, "WARC-Concurrent-To: "+id,
	)
}
