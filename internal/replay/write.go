package replay

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Page is a capture, and how to show it.
type Page struct {
	Capture  archive.Capture
	Document *archive.Document
	// Reopen gives the document again, for a range of a body whose size had to be counted.
	Reopen func() (*archive.Document, error)
	// Asked and At are the address and the time in the request.
	Asked    weburl.URL
	At       time.Time
	Modifier Modifier
	// Proxied says that the browser asks a proxy for every address, so that none is rewritten.
	Proxied bool
	// Banner is HTML in ASCII alone, since it takes on the page's charset. It goes
	// at the start of the body, unless the page is in a frame.
	Banner []byte
}

// Write answers r with the page, and closes the document's body. It sets no
// Cache-Control. If it fails before the reply begins, w is untouched; if later,
// it breaks the connection, so that a part is not taken for the whole.
func Write(w http.ResponseWriter, r *http.Request, page Page) (err error) {
	defer fault.Wrap(&err, "replay %s", page.Capture.URL)
	defer page.Document.Body.Close()
	// It would go on answering in the archive's place, whatever becomes of the rights.
	if r.Header.Get("Service-Worker") != "" {
		w.Header().Set("Content-Security-Policy", policy)
		http.Error(w, "Archived service workers are not run.", http.StatusForbidden)
		return nil
	}
	if page.Document.Status == http.StatusPartialContent {
		takeAsWhole(page.Document)
	}
	reply, err := prepare(r, page)
	if err != nil {
		return err
	}
	if reply.rewrite == nil && page.Document.Status == http.StatusOK {
		reply.header.Set("Accept-Ranges", "bytes")
		if reply.header.Del("Content-Range"); wantsRange(r) {
			return sendRange(w, r, page, reply)
		}
	}
	maps.Copy(w.Header(), reply.header)
	w.Header().Add("Vary", "Sec-Fetch-Dest")
	w.WriteHeader(page.Document.Status)
	if r.Method == http.MethodHead || !allowsBody(page.Document.Status) {
		return nil
	}
	if err = reply.send(w); err != nil {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Unix(1, 0))
	}
	return err
}

func allowsBody(status int) bool {
	return status != http.StatusNoContent && status != http.StatusNotModified
}

// reply is a page that is ready to be sent.
type reply struct {
	header http.Header
	body   *bufio.Reader
	// rewrite is nil for a body that goes out as it is.
	rewrite rewriter
}

func prepare(r *http.Request, page Page) (*reply, error) {
	links := page.linker()
	re := &reply{
		header: replyHeader(page, links),
		body:   bufio.NewReader(page.Document.Body),
	}
	if _, err := re.body.Peek(1); page.Modifier == Identity || err != nil {
		return re, ignoreEOF(err)
	}
	decoded, err := decode(re.body, re.header.Get("Content-Encoding"))
	if err != nil {
		if errors.Is(err, errUnknownCoding) { // The browser may know it.
			return re, nil
		}
		return nil, err
	}
	re.header.Del("Content-Encoding")
	if decoded != re.body {
		re.body = decoded
		re.header.Del("Content-Length")
	}
	return re, re.chooseRewriter(r, page, links)
}

// linker gives an embed's own links the time of its page. A module that two others
// import must have one address, or it would run twice.
func (page Page) linker() linker {
	switch {
	case page.Proxied:
		return linker{}
	case page.Modifier.IsEmbed() && !page.At.IsZero():
		return newLinker(page.At, page.Capture.URL)
	}
	return newLinker(page.Capture.At, page.Capture.URL)
}

var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 64<<10) }}

func (re *reply) send(w io.Writer) (err error) {
	out := writers.Get().(*bufio.Writer)
	defer writers.Put(out)
	out.Reset(w)
	defer out.Reset(nil)
	if re.rewrite != nil {
		err = re.rewrite(out, re.body)
	} else {
		_, err = out.ReadFrom(re.body)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
