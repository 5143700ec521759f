package wire

import (
	"io"
	"net/http"

	"golang.org/x/net/http/httpguts"

	"github.com/waadmin/waadmin/internal/system/spool"
)

// Conditions gives the lines of a request for anything newer than the reply with that header.
func Conditions(earlier http.Header) (lines []string) {
	for _, names := range [][2]string{
		{"ETag", "If-None-Match"}, {"Last-Modified", "If-Modified-Since"},
	} {
		value := earlier.Get(names[0])
		if value != "" && len(value) < 1<<10 && httpguts.ValidHeaderFieldValue(value) {
			lines = append(lines, names[1]+": "+value)
		}
	}
	return lines
}

// Unchanged is the earlier reply that a 304 stands for, with the 304's own cookies. It
// reads the whole body, and keeps up to limit bytes of it. The caller discards it.
func (c *Client) Unchanged(
	notModified *Reply, header http.Header, body io.Reader, limit int64,
) (*Reply, error) {
	r := &Reply{
		IP: notModified.IP, Status: http.StatusOK, Header: header.Clone(), spool: spool.New(c.SpoolDir),
	}
	r.Header["Set-Cookie"] = notModified.Header["Set-Cookie"]
	var rest int64
	kept, err := io.Copy(r.spool, io.LimitReader(body, limit))
	if err == nil {
		rest, err = io.Copy(io.Discard, body)
	}
	if err != nil {
		r.Discard()
		return nil, err
	}
	r.end, r.BodySize = kept, kept+rest
	return r, nil
}
