package cdxj

import (
	"bytes"
	"regexp"

	"github.com/waadmin/waadmin/internal/format/warc"
)

var (
	viaField  = regexp.MustCompile(`(?m)^via: *(\S+)`)
	hopsField = regexp.MustCompile(`(?m)^hopsFromSeed: *\S*?([EXR]*[EX]R*)\r?$`)
)

// readEmbed looks into a crawler's notes on a fetch, which have Heritrix's fields. The
// steps of an embed's path end in E, or in X for a guess, and then in any redirects.
func (e *Entry) readEmbed(notes *warc.Record) (isEmbed bool) {
	const searched = 16 << 10
	start, _ := notes.Block.Peek(searched) // Finishing the record meets any error again.
	start, _, _ = bytes.Cut(start, []byte("\noutlink:"))
	if !bytes.ContainsAny(start, "EX") {
		return false
	}
	via, hops := viaField.FindSubmatch(start), hopsField.FindSubmatch(start)
	if via == nil || hops == nil {
		return false
	}
	e.Via, e.EmbedSteps = string(via[1]), len(hops[1])
	return e.identify(notes) == nil
}
