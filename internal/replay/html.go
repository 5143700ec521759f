package replay

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"strings"

	"golang.org/x/net/html"
)

// maxTokenSize limits one tag, comment, script or run of text. The rest of a
// page with a larger one is copied as it is. It also limits what links may add to one.
const maxTokenSize = 16 << 20

// htmlRewriter copies a page token by token. It rewrites links, and adds the
// script before the page's own and the banner at the start of the body.
type htmlRewriter struct {
	links    linker
	modifier Modifier // Of links to other pages.
	isXML    bool
	script   string // Emptied once written, like the banner.
	banner   string
	// ownScript goes into a frame whose page is an attribute. It is empty within one.
	ownScript string

	tokens  *html.Tokenizer
	hasBase bool
	opened  string // The name of the previous token, if that was a start tag.
	inert   int    // The depth of elements whose content is not shown.
	room    int    // For the links of the current token.
}

func newHTMLRewriter(r *http.Request, page Page, links linker, isXML bool) *htmlRewriter {
	rewriter := &htmlRewriter{
		links: links, modifier: page.Modifier.ofLinks(), isXML: isXML, script: scriptTag(page),
	}
	rewriter.ownScript, rewriter.links.room = rewriter.script, &rewriter.room
	// A banner that is not well-formed would stop an XHTML page from showing.
	if page.Modifier != Frame && IsWindow(r) && !isXML {
		rewriter.banner = string(page.Banner)
	}
	return rewriter
}

func (r *htmlRewriter) rewrite(out *bufio.Writer, in *bufio.Reader) error {
	r.tokens = html.NewTokenizer(in)
	r.tokens.SetMaxBuf(maxTokenSize)
	for kind := r.tokens.Next(); kind != html.ErrorToken; kind = r.tokens.Next() {
		if _, err := out.WriteString(r.token(kind, string(r.tokens.Raw()))); err != nil {
			return err
		}
	}
	rest := string(r.tokens.Raw()) + string(r.tokens.Buffered())
	switch err := r.tokens.Err(); {
	case errors.Is(err, io.EOF):
		_, err = out.WriteString(take(&r.banner) + rest)
		return err
	case errors.Is(err, html.ErrBufferExceeded):
		_, err = io.Copy(out, io.MultiReader(strings.NewReader(rest), in))
		return err
	default:
		return err
	}
}

func (r *htmlRewriter) token(kind html.TokenType, raw string) string {
	r.room = maxTokenSize
	parent := take(&r.opened)
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		return r.startTag(parseTag(raw), kind == html.SelfClosingTagToken)
	case html.EndTagToken:
		if r.inert > 0 && isInert(parseTag(raw).name) {
			r.inert--
		}
	case html.TextToken:
		return r.text(raw, parent)
	}
	return raw
}

func (r *htmlRewriter) startTag(t tag, selfClosing bool) string {
	if r.opened = t.name; t.name == "script" {
		r.opened += " " + t.get("type")
	}
	// In SVG and XHTML, <title/> and <script/> have no content.
	if t.name == "noscript" || selfClosing && (r.isXML || t.name == "title") {
		r.tokens.NextIsNotRawText()
		r.opened = ""
	}
	rewritten := r.rewriteTag(t)
	if r.inert == 0 {
		rewritten = r.withAdditions(t.name, rewritten)
	}
	if isInert(t.name) {
		r.inert++
	}
	return rewritten
}

func (r *htmlRewriter) withAdditions(name, startTag string) string {
	switch name {
	case "html", "head", "meta", "title", "base":
		// The script waits, so that it does not push the charset out of the first 1024 bytes.
		return startTag
	case "link", "style", "script", "noscript", "template", "noframes", "basefont", "bgsound":
		return take(&r.script) + startTag
	case "frameset": // A body would hide the frames, so our script shows the banner.
		if r.banner != "" {
			startTag = `<script type="text/waadmin-bar">` + take(&r.banner) + "</script>" + startTag
		}
	case "body":
		return take(&r.script) + startTag + take(&r.banner)
	}
	return take(&r.script) + take(&r.banner) + startTag
}

const byteOrderMark = "\xef\xbb\xbf"

func (r *htmlRewriter) text(raw, parent string) string {
	switch name, kind, _ := strings.Cut(parent, " "); {
	case name == "script" && !r.links.isOff():
		return r.links.rewriteScriptOf(kind, raw)
	case name == "style":
		return unmask(r.links.rewriteStyle(mask(raw)), asPercent)
	case name == "script", name == "title", name == "noframes":
		return raw
	}
	shown := strings.TrimLeft(strings.TrimPrefix(raw, byteOrderMark), spaces)
	if shown == "" || r.inert > 0 {
		return raw
	}
	// Text starts the body, even without a body tag.
	return raw[:len(raw)-len(shown)] + take(&r.script) + take(&r.banner) + shown
}

// rewriteScriptOf leaves alone a script element that holds data or a template.
func (l linker) rewriteScriptOf(kind, content string) string {
	switch {
	case kind == "importmap":
		return l.rewriteImportMap(content)
	case kind == "" || kind == "module" || strings.HasSuffix(mediaType(kind), "script"):
		return l.rewriteScript(content)
	}
	return content
}

// rewriteInner is for the page in a srcdoc attribute. Its links share the outer tag's room.
func (r *htmlRewriter) rewriteInner(page string) string {
	inner := htmlRewriter{links: r.links, modifier: Frame, script: r.ownScript}
	return rewriteText(page, inner.rewrite)
}

func isInert(name string) bool { return name == "noscript" || name == "template" }

// take empties a string and gives what it held.
func take(s *string) string {
	held := *s
	*s = ""
	return held
}
