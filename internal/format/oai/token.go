package oai

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strconv"
	"strings"
)

// bookmark is a place in a list. A resumption token holds all of it, so it never expires.
// Nothing is signed: a forged token gets only what could be asked for anyway.
type bookmark struct {
	// first is the request that began the list.
	first request
	// after is the last Position or Spec that was sent.
	after string
	// cursor counts the entries that were sent, and size those of the whole list.
	cursor, size int64
}

func errToken() error {
	return refuse(badResumptionToken, "The token continues no list of this verb. Start again.")
}

// resume finds the place at which the request's page starts.
func (req request) resume() (bookmark, error) {
	if !req.args.Has(argToken) {
		return bookmark{first: req}, nil
	}
	b, ok := parseToken(req.args.Get(argToken))
	if !ok || b.first.verb != req.verb {
		return bookmark{}, errToken()
	}
	return b, nil
}

func (b bookmark) atStart() bool { return b.cursor == 0 }

// blame gives the refusal of an argument, or of the token if the argument came in one.
func (b bookmark) blame(refused error) error {
	if b.atStart() {
		return refused
	}
	return errToken()
}

// token ends in a checksum, so that one that was cut or mistyped never skips records.
func (b bookmark) token() string {
	data := []byte(strings.Join([]string{
		"verb=" + b.first.verb + "&" + b.first.args.Encode(),
		b.after, decimal(b.cursor), decimal(b.size),
	}, " "))
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return base64.RawURLEncoding.EncodeToString(data)
}

func parseToken(token string) (bookmark, bool) {
	data, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil || len(data) < crc32.Size {
		return bookmark{}, false
	}
	fields := strings.Split(string(data[:len(data)-crc32.Size]), " ")
	if len(fields) != 4 {
		return bookmark{}, false
	}
	first, err := parseRequest(fields[0])
	if err != nil || first.args.Has(argToken) {
		return bookmark{}, false
	}
	b := bookmark{first, fields[1], parseCount(fields[2]), parseCount(fields[3])}
	return b, 0 < b.cursor && b.cursor < b.size && b.token() == token
}

// parseCount gives 0 for what is no count, or so large that adding to it could overflow.
func parseCount(text string) int64 {
	n, err := strconv.ParseUint(text, 10, 62)
	if err != nil {
		return 0
	}
	return int64(n)
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// endPage closes a page of n entries that began at b. If more follow, they come after last.
func (b bookmark) endPage(doc *document, n int, last string, more bool) {
	if b.atStart() && !more {
		return
	}
	next := bookmark{b.first, last, b.cursor + int64(n), b.size}
	next.size = max(next.size, next.cursor) // The list may have grown since it was counted.
	token := ""
	if more {
		next.size = max(next.size, next.cursor+1)
		token = next.token()
	}
	doc.element("resumptionToken", token,
		"completeListSize", decimal(next.size), "cursor", decimal(b.cursor))
}
