package warc

import (
	"cmp"
	"crypto/sha256"
	"io"
	"net/http/httputil"
	"strconv"
	"strings"
	"time"
)

const (
	identicalProfile   = "http://netpreserve.org/warc/1.1/revisit/identical-payload-digest"
	notModifiedProfile = "http://netpreserve.org/warc/1.1/revisit/server-not-modified"
	// leftOutField is our own. It lets the index say what a revisit has saved.
	leftOutField = "Waadmin-Payload-Length"
)

// Payload identifies a body by its bytes without chunk marks. The zero value is none.
type Payload struct {
	SHA256 [sha256.Size]byte
	Size   int64
	// Chunked says that the record holds it with chunk marks.
	Chunked bool
}

// Identify reads a body that has no chunk marks. It gives none for a broken one.
func Identify(body io.Reader, chunked bool) Payload {
	hash := sha256.New()
	size, err := io.Copy(hash, body)
	if err != nil {
		return Payload{}
	}
	return Payload{[sha256.Size]byte(hash.Sum(nil)), size, chunked}
}

// Identify reads the payload that follows a message's head, and copies what it reads to asSent.
func (r *Record) Identify(m Message, asSent io.Writer) Payload {
	chunked := r.IsChunked(m)
	var body io.Reader = r.Block
	if asSent != io.Discard {
		body = io.TeeReader(body, asSent)
	}
	if chunked {
		body = httputil.NewChunkedReader(body)
	}
	return Identify(body, chunked)
}

// StandsFor reports whether a revisit may refer to p in place of storing other. Other
// replay tools take chunk marks off only if the revisit's own header announces them.
func (p Payload) StandsFor(other Payload) bool {
	return p.Size > 0 && p.SHA256 == other.SHA256 && (other.Chunked || !p.Chunked)
}

// Original is how a revisit names the record that holds its payload.
type Original struct {
	URL        string
	At         time.Time
	ID, Digest string
}

// Revisit is a reply whose payload the archive holds already.
type Revisit struct {
	Of Original
	// Size is that of the payload.
	Size int64
	// NotModified says that the server answered 304, and sent no payload.
	NotModified bool
	// MediaType is for such a reply, which states none.
	MediaType string
}

// revisit keeps the reply's head. That of a 304 is left out, since pywb would replay it.
func (x Exchange) revisit() newRecord {
	v, profile, contentType, head := x.Revisit, identicalProfile, responseType, x.HeadSize
	if v.NotModified {
		profile, contentType, head = notModifiedProfile, "", 0
	}
	return newRecord{
		kind: "revisit", id: recordID(), at: x.At, payloadDigest: v.Of.Digest,
		block: io.NewSectionReader(x.Response, 0, head),
		fields: x.fields(contentType,
			Field{"WARC-Profile", profile},
			Field{"WARC-Refers-To", v.Of.ID},
			Field{"WARC-Refers-To-Target-URI", v.Of.URL},
			Field{"WARC-Refers-To-Date", formatDate(v.Of.At)},
			Field{"WARC-Identified-Payload-Type", v.MediaType},
			Field{leftOutField, strconv.FormatInt(v.Size, 10)}),
	}
}

// IsNotModified reports whether a revisit stands for a reply of 304.
func (r *Record) IsNotModified() bool {
	return strings.Contains(r.Header.Get("WARC-Profile"), "server-not-modified")
}

// LeftOut is the size of a revisit's payload, or 0 where the record does not tell it.
func (r *Record) LeftOut(m Message) int64 {
	stated := cmp.Or(r.Header.Get(leftOutField), m.Header.Get("Content-Length"))
	// A server can state anything, and sums of these must not overflow.
	size, err := strconv.ParseUint(stated, 10, 40)
	if err != nil {
		return 0
	}
	return int64(size)
}
