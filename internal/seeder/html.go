package seeder

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/waadmin/waadmin/internal/postgres"
)

// plain turns the HTML of Seeder's editor into paragraphs. A link keeps its address.
func plain(markup string) string {
	blocks := []string{"p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
	var all strings.Builder
	var link, within string
	for z := html.NewTokenizer(strings.NewReader(markup)); z.Next() != html.ErrorToken; {
		switch t := z.Token(); {
		case t.Type == html.TextToken && within != "script" && within != "style":
			all.WriteString(strings.ReplaceAll(t.Data, "\n", " "))
		case t.Type == html.TextToken || t.Type == html.CommentToken:
		case t.Type == html.EndTagToken && t.Data == "a" && link != "":
			if !strings.HasSuffix(all.String(), link) {
				all.WriteString(" (" + link + ")")
			}
			link = ""
		default:
			if within = ""; t.Type == html.StartTagToken {
				within, link = t.Data, linkOf(t, link)
			}
			if slices.Contains(blocks, t.Data) {
				all.WriteByte('\n')
			}
		}
	}
	return joined("\n\n", postgres.Map(strings.Split(all.String(), "\n"), line)...)
}

func linkOf(t html.Token, open string) string {
	for _, a := range t.Attr {
		if t.Data == "a" && a.Key == "href" && strings.HasPrefix(a.Val, "http") {
			return a.Val
		}
	}
	return open
}
