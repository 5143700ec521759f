package replay

import (
	"bufio"
	"errors"
	"regexp"
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

var (
	hlsAttribute = regexp.MustCompile(`(URI=")([^"]*)`)
	// A relative address in DASH goes by BaseURL elements, and needs no change.
	dashLink = regexp.MustCompile(
		`(^\s*|\b(?:media|initialization|sourceURL|href)=")((?:https?:)?/[^"<\s]*)`)
)

// rewriteHLS is for M3U playlists, whose lines are addresses or else start with "#".
func (l linker) rewriteHLS(out *bufio.Writer, in *bufio.Reader) error {
	return rewritePieces(out, in, '\n', func(line string) string {
		link := strings.TrimSpace(line)
		if strings.HasPrefix(strings.TrimPrefix(link, byteOrderMark), "#") {
			return l.rewriteMatches(hlsAttribute, line)
		}
		return strings.Replace(line, link, l.rewrite(link, Embed), 1)
	})
}

func (l linker) rewriteDASH(out *bufio.Writer, in *bufio.Reader) error {
	return rewritePieces(out, in, '>', func(piece string) string {
		if strings.Contains(piece, "</") && !strings.HasSuffix(piece, "BaseURL>") {
			return piece
		}
		return l.rewriteMatches(dashLink, piece)
	})
}

// rewriteMatches takes a pattern of two groups, the second of them an address.
func (l linker) rewriteMatches(pattern *regexp.Regexp, text string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := pattern.FindStringSubmatch(match)
		return parts[1] + l.rewrite(parts[2], Embed)
	})
}

// rewritePieces copies a piece that is too long for any address as it is.
func rewritePieces(
	out *bufio.Writer, in *bufio.Reader, end byte, change func(string) string,
) error {
	in = bufio.NewReaderSize(in, weburl.MaxLength)
	for tooLong := false; ; {
		piece, err := in.ReadSlice(end)
		text, goesOn := string(piece), errors.Is(err, bufio.ErrBufferFull)
		if !tooLong && !goesOn {
			text = change(text)
		}
		if _, err := out.WriteString(text); err != nil {
			return err
		}
		if tooLong = goesOn; err != nil && !goesOn {
			return ignoreEOF(err)
		}
	}
}
