package links

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

func madeOf(pieces ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 24), func(drawn []string) string {
		return strings.Join(drawn, "")
	})
}

func TestTheScannerSeesTheTagsThatTheStandardTokenizerSees(t *testing.T) {
	t.Parallel()
	text := madeOf("<a", "<B ", "</a", "<script>", "</script>", "</SCRIPT ", "<style>", "</style>",
		">", ">", "<", "/", " ", "=", "x", " href=", "'", `"`, "<!--", "-->", "--!>", "-", "<!", "<?",
		"&amp;", "&copy", "&#65;")
	rapid.Check(t, func(t *rapid.T) {
		page := text.Draw(t, "page")
		require.Equal(t, standardTags(page), scannedTags(page))
	})
}

func standardTags(page string) (tags []string) {
	z := html.NewTokenizer(strings.NewReader(page))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			tag, target := z.Token(), ""
			for i := len(tag.Attr) - 1; i >= 0; i-- {
				if tag.Attr[i].Key == "href" {
					target = tag.Attr[i].Val
				}
			}
			tags = append(tags, tag.Data, target)
		}
	}
	return tags
}

func scannedTags(page string) (tags []string) {
	s := scanner{rest: page}
	for kind := s.next(); kind != endOfText; kind = s.next() {
		if kind == startTag {
			if tags = append(tags, s.name, s.get("href")); s.name == "script" || s.name == "style" {
				s.rawText()
			}
		}
	}
	return tags
}
