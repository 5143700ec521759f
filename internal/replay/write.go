package replay

import (
	"bufio"
	"errors"
	"maps"
	"net/http"
	"time"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
)

// Page is a capture, and how to show it.
type Page struct {
	Capture  archive.Capture
	Document *archive.Document
	Modifier Modifier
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
	// The policy covers replayed pages; this covers the site's other pages too.
	if r.Header.Get("Service-Worker") != "" {
		w.Header().Set("Content-Security-Policy", policy)
		http.Error(w, "Archived service workers are not run.", http.StatusForbidden)
		return nil
	}
	reply, err := prepare(r, page)
	if err != nil {
		return err
	}
	maps.Copy(w.Header(), reply.header)
	w.Header().Add("Vary", "Sec-Fetch-Dest")
	w.WriteHeader(page.Document.Status)
	if r.Method == http.MethodHead || !allowsBody(page.Document.Status) {
		return nil
	}
	out := bufio.NewWriterSize(w, 32<<10)
	if err = reply.send(out, reply.body); err == nil {
		err = out.Flush()
	}
	if err != nil {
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
	send   func(out *bufio.Writer, body *bufio.Reader) error
}

func prepare(r *http.Request, page Page) (*reply, error) {
	links := newLinker(page.Capture.At, page.Capture.URL)
	re := &reply{
		header: replyHeader(page, links),
		body:   bufio.NewReader(page.Document.Body),
		send:   sendUnchanged,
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

func sendUnchanged(out *bufio.Writer, body *bufio.Reader) error {
	_, err := body.WriteTo(out)
	return err
}
