package warc

import (
	"cmp"
	"errors"
	"io"
	"strconv"

	"github.com/waadmin/waadmin/internal/system/spool"
)

// Copy writes the record that records is at as a gzip member of its own, if wanted
// says so once it knows the record's length in its file and any damage. An ARC record
// becomes a WARC record. Of a damaged one it writes what there is, marked as truncated.
func (e *Encoder) Copy(
	w io.Writer, records *Reader, spoolDir string, wanted func(length int64, damage error) bool,
) error {
	record, block := records.record, spool.New(spoolDir)
	defer block.Discard()
	hasHead := hasPrefix(record.Block, "HTTP/")
	_, _ = record.Block.WriteTo(block) // Finish meets a failure to read again.
	length, damage := records.Finish()
	if _, isDamage := errors.AsType[*DamageError](damage); damage != nil && !isDamage {
		return damage
	}
	if block.Err() != nil || !wanted(length, damage) {
		return block.Err()
	}
	fields := record.Header.Without("Content-Length")
	if record.Version == "" {
		fields = fromARC(fields, hasHead)
	}
	if damage != nil && !errors.Is(damage, ErrSharedMember) {
		fields = fields.Without("WARC-Block-Digest", "WARC-Truncated")
		fields = append(fields, Field{"WARC-Truncated", "unspecified"})
	}
	// A length that is too long has run over the records that follow.
	size := block.Size()
	if damage != nil {
		size = max(min(size, records.blockEnd-records.blockStart), 0)
	}
	fields = append(fields, Field{"Content-Length", strconv.FormatInt(size, 10)})
	e.header = append(e.header[:0], cmp.Or(record.Version, version)+"\r\n"...)
	e.header = append(appendFields(e.header, fields), "\r\n"...)
	return e.writeMember(w, io.NewSectionReader(block.Reader(), 0, size))
}

func fromARC(fields Fields, hasHead bool) Fields {
	kind, contentType := fields.Get("WARC-Type"), fields.Get("Content-Type")
	if hasHead {
		contentType = responseType
	} else if kind == "response" {
		kind = "resource"
	}
	return append(fields.Without("WARC-Type", "Content-Type"),
		Field{"WARC-Type", kind}, Field{"WARC-Record-ID", recordID()},
		Field{"Content-Type", contentType})
}
