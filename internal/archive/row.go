package archive

import (
	"encoding/base32"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	maxLabelSize = 200
	// emptyDigest is that of no bytes at all.
	emptyDigest = "sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ"
)

// isCapture picks the records that a reader can ask for, and that hold what was sent.
func isCapture(e cdxj.Entry) bool {
	scheme, _, _ := strings.Cut(e.URL, ":")
	return (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")) &&
		e.Type != "metadata" && (e.Damage == nil || warc.LeavesReadable(e.Damage))
}

// mayBeOriginal leaves out what other replay tools would not find for a revisit.
func mayBeOriginal(e cdxj.Entry) bool {
	return e.Type != "revisit" && e.Damage == nil && e.Payload.Size > 0 && e.Method == "" &&
		!strings.HasPrefix(e.Status, "3")
}

func fingerprint(p warc.Payload) int64 { return int64(binary.BigEndian.Uint64(p.SHA256[:])) }

func parseTarget(target string) (weburl.URL, error) {
	return weburl.Parse(weburl.EscapeInvalid(target))
}

// rowOf is for an entry whose offsets count from base.
func rowOf(e cdxj.Entry, fileID, base int64) (row db.AddCapturesParams, _ error) {
	u, err := parseTarget(e.URL)
	if err != nil {
		return row, fmt.Errorf("%w: %.100q: %w", errAddress, e.URL, err)
	}
	status, err := statusOf(e)
	if err != nil {
		return row, err
	}
	row = db.AddCapturesParams{
		URL: u.String(), CapturedAt: e.At.Truncate(time.Second),
		FileID: fileID, RecordOffset: base + e.Offset, RecordLength: e.Length,
		Status: int16(status), SelfRedirect: redirectsToOwnKey(u, e), Flawed: e.Damage != nil,
		MediaType: strings.ToLower(label(e.ServedType)), Digest: normalDigest(e.Digest),
	}
	// Look-ups and scopes use the key of the parsed address, which for an untidy
	// target may not be the entry's.
	if e.Method == "" {
		e.Key = u.Key()
	} else if e.RequestLength > 0 {
		row.RequestOffset, row.RequestLength = new(base+e.RequestOffset), new(e.RequestLength)
	}
	if row.URLKey = storedKey(e.Key); e.Type == "revisit" {
		refer(&row, e)
	}
	return row, nil
}

// statusOf takes a reply without a head, as HTTP/0.9 and old ARC files have, for a 200.
func statusOf(e cdxj.Entry) (int, error) {
	status, _ := strconv.Atoi(e.Status)
	switch {
	case e.Status == "" && e.Type == "response" && e.Payload.Size == 0:
		return 0, errNoReply
	case e.Status == "0" && e.Type == "response" && e.Payload.Size == 0: // So browsers record a 204.
		return http.StatusNoContent, nil
	case e.Status == "", e.Status == "0", e.Type == "revisit" && status == http.StatusNotModified:
		return http.StatusOK, nil
	case status < http.StatusOK || status > 999:
		return 0, errNoReply
	}
	return status, nil
}

// refer says where a revisit's original is to be found. One of an empty payload needs none.
func refer(row *db.AddCapturesParams, e cdxj.Entry) {
	if row.Digest == emptyDigest {
		if !e.NotModified && e.Status != "" && e.Status != "304" {
			return
		}
		row.Digest = "" // It is that of the 304's own body.
	}
	row.RefersKey = new(row.URLKey)
	if u, err := parseTarget(e.RefersTo); err == nil {
		row.RefersKey = new(storedKey(u.Key()))
	}
	if !e.RefersAt.IsZero() {
		row.RefersAt = new(e.RefersAt.Truncate(time.Second))
	}
}

func redirectsToOwnKey(u weburl.URL, e cdxj.Entry) bool {
	if !strings.HasPrefix(e.Status, "3") || e.Location == "" {
		return false
	}
	target, err := u.Resolve(weburl.EscapeInvalid(e.Location))
	return err == nil && target.Key() == u.Key()
}

// normalDigest spells a digest in base 32, so that those of different programs compare.
func normalDigest(stated string) string {
	algorithm, value, named := strings.Cut(label(stated), ":")
	if !named {
		algorithm, value = "sha1", algorithm
	}
	algorithm = strings.ReplaceAll(strings.ToLower(algorithm), "-", "")
	if n := len(value); n == 40 || n == 64 || n == 32 && algorithm == "md5" {
		if sum, err := hex.DecodeString(value); err == nil {
			value = base32.StdEncoding.EncodeToString(sum)
		}
	}
	if value == "" || value == "-" {
		return ""
	}
	return algorithm + ":" + strings.ToUpper(strings.TrimRight(value, "="))
}

// label drops a value that is not short, printable ASCII: servers send
// anything, and a text column takes neither NUL nor invalid UTF-8.
func label(text string) string {
	isOdd := func(r rune) bool { return r < ' ' || r > '~' }
	if len(text) > maxLabelSize || strings.ContainsFunc(text, isOdd) {
		return ""
	}
	return text
}
