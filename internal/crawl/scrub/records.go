package scrub

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http/httputil"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl/wire"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/system/spool"
)

// maxSearched is the largest body that is searched for secrets, packed and unpacked.
const maxSearched = 64 << 20

// Copy writes the records of a WARC file again, without their secrets, and marks them as
// made with a profile. A file that is damaged is an error.
func (s *Secrets) Copy(w io.Writer, from io.Reader, encoder *warc.Encoder, spoolDir string) error {
	records := warc.NewReader(from, "records", 0)
	defer records.Release()
	for {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		block := spool.New(spoolDir)
		err = s.copyRecord(w, record, encoder, block)
		if block.Discard(); err != nil {
			return err
		}
	}
}

func (s *Secrets) copyRecord(
	w io.Writer, record *warc.Record, encoder *warc.Encoder, block *spool.Spool,
) error {
	headSize, err := s.clean(block, record)
	if err != nil {
		return err
	}
	// Browsertrix puts a page's storage into that field.
	fields := record.Header.Without("WARC-JSON-Metadata", warc.ProfiledField)
	for i, f := range fields {
		if strings.HasSuffix(f.Name, "-URI") {
			fields[i].Value = s.Text(f.Value)
		}
	}
	fields = append(fields, warc.Field{Name: warc.ProfiledField, Value: "true"})
	stated := fields.Get("WARC-Payload-Digest")
	s.mu.RLock()
	referred := cmp.Or(s.digests[stated], stated)
	s.mu.RUnlock()
	digest, err := encoder.Rewrite(w, fields, block.Reader(), headSize, referred)
	if digest != referred {
		s.mu.Lock()
		s.digests[stated] = digest
		s.mu.Unlock()
	}
	return err
}

// clean writes a record's block, and gives the length of any HTTP head in it.
func (s *Secrets) clean(block *spool.Spool, record *warc.Record) (headSize int64, _ error) {
	const longestLine = 16 << 10
	start, _ := record.Block.Peek(longestLine)
	first, _, _ := strings.Cut(string(start), "\n")
	message, err := record.ReadMessage()
	if err != nil {
		return 0, err
	}
	s.LearnHeader(message.Header.HTTP())
	body, err := io.ReadAll(io.LimitReader(record.Block, maxSearched))
	if err != nil {
		return 0, err
	}
	if masked, changed := s.mask(body, message.Header); changed && record.Unread() == 0 {
		if body = masked; len(body) > maxSearched {
			// The rest was not unpacked, and the packed body would give the secret away.
			record.Header = append(
				record.Header.Without("WARC-Truncated"),
				warc.Field{Name: "WARC-Truncated", Value: string(wire.TooLong)})
		}
		if message.Header != nil {
			message.Header = append(
				message.Header.Without("Content-Length", "Content-Encoding", "Transfer-Encoding"),
				warc.Field{Name: "Content-Length", Value: strconv.Itoa(len(body))})
		}
	}
	var head string
	if message.Header != nil {
		head = s.head(first, message.Header)
	}
	_, err = io.Copy(block,
		io.MultiReader(strings.NewReader(head), bytes.NewReader(body), record.Block))
	return int64(len(head)), err
}

func (s *Secrets) head(first string, header warc.Fields) string {
	lines := []string{strings.TrimSpace(first)}
	for _, f := range header {
		if !isCredential(f.Name) {
			lines = append(lines, f.Name+": "+f.Value)
		}
	}
	return s.Text(strings.Join(lines, "\r\n")) + "\r\n\r\n"
}

// mask gives a body unpacked, if it holds a secret.
func (s *Secrets) mask(body []byte, header warc.Fields) (_ []byte, changed bool) {
	if strings.Contains(strings.ToLower(header.Get("Transfer-Encoding")), "chunked") {
		// A body that was stored without its marks gives nothing.
		if joined, _ := io.ReadAll(httputil.NewChunkedReader(bytes.NewReader(body))); len(joined) > 0 {
			body = joined
		}
	}
	unpacked := wire.Decompress(bytes.NewReader(body), header.Get("Content-Encoding"))
	plain, _ := io.ReadAll(io.LimitReader(unpacked, maxSearched+1)) // A cut-off body counts too.
	s.learnJSON(plain)
	text := string(plain)
	masked := s.Text(text)
	return []byte(masked), masked != text
}
