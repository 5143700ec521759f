package replay

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/archive"
)

// wantsRange leaves out several ranges, since each step back would read the record anew.
func wantsRange(r *http.Request) bool {
	ranges := r.Header.Get("Range")
	return ranges != "" && !strings.Contains(ranges, ",")
}

func sendRange(w http.ResponseWriter, r *http.Request, page Page, first *reply) error {
	body := &rereader{request: r, page: page, body: first.body, size: -1}
	defer body.close()
	if size, err := strconv.ParseInt(first.header.Get("Content-Length"), 10, 64); err == nil {
		body.size = size
	} else if body.size, body.err = io.Copy(io.Discard, body); body.err != nil {
		return body.err
	}
	maps.Copy(w.Header(), first.header)
	w.Header().Del("Content-Length")
	modified, _ := http.ParseTime(first.header.Get("Last-Modified"))
	http.ServeContent(w, r, "", modified, body)
	return ignoreEOF(body.err)
}

// rereader seeks in a body that can only be read from its start, as a gzip member.
type rereader struct {
	request *http.Request
	page    Page
	body    *bufio.Reader
	// again is the document that was opened for a step back.
	again *archive.Document

	size, at, wanted int64
	err              error
}

func (b *rereader) Seek(offset int64, whence int) (int64, error) {
	b.wanted = offset + [...]int64{
		io.SeekStart: 0, io.SeekCurrent: b.wanted, io.SeekEnd: b.size,
	}[whence]
	return b.wanted, nil
}

func (b *rereader) Read(p []byte) (n int, _ error) {
	if b.wanted < b.at {
		b.err = b.reopen()
	}
	// A reader who drags the slider leaves requests behind, which must not run to their end.
	const stride = 16 << 20
	for b.err == nil && b.at < b.wanted {
		n, b.err = b.body.Discard(int(min(b.wanted-b.at, stride)))
		b.at, b.err = b.at+int64(n), cmp.Or(b.err, b.request.Context().Err())
	}
	if b.err != nil {
		return 0, b.err
	}
	n, b.err = b.body.Read(p)
	b.at += int64(n)
	b.wanted = b.at
	return n, b.err
}

func (b *rereader) reopen() (err error) {
	b.close()
	if b.again, err = b.page.Reopen(); err != nil {
		return err
	}
	b.page.Document, b.at = b.again, 0
	reply, err := prepare(b.request, b.page)
	if err == nil {
		b.body = reply.body
	}
	return err
}

func (b *rereader) close() {
	if b.again != nil {
		_ = b.again.Body.Close() // It was only read.
	}
}

// takeAsWhole is for the 206 that a browser gets, and a browser's crawl records, when it
// asks for all of a video.
func takeAsWhole(d *archive.Document) {
	var last, size int64
	_, err := fmt.Sscanf(d.Header.Get("Content-Range"), "bytes 0-%d/%d", &last, &size)
	if err == nil && last+1 == size {
		d.Status = http.StatusOK
	}
}
