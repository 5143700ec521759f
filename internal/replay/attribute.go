package replay

import (
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// rewriteTag changes the attributes of a start tag that lead out of the page.
func (r *htmlRewriter) rewriteTag(t tag) string {
	var out strings.Builder
	copied := 0
	for _, a := range t.attributes {
		if blocksReplay(t, a) {
			out.WriteString(t.raw[copied:a.start])
			copied = a.end
			continue
		}
		rewrite := r.ruleFor(t, a.name)
		if rewrite == nil {
			continue
		}
		value := decodeAttribute(a.rawValue)
		if rewritten := rewrite(value); rewritten != value {
			quote := byte('"')
			if t.raw[a.valueStart] == '\'' {
				quote = '\''
			}
			out.WriteString(t.raw[copied:a.valueStart])
			out.WriteString(encodeAttribute(rewritten, quote))
			copied = a.end
		}
	}
	return out.String() + t.raw[copied:]
}

// A rewritten style sheet no longer has its checksum, and a page's own policy
// names hosts that its embeds no longer come from. Nobody listens for a ping.
func blocksReplay(t tag, a attribute) bool {
	return a.name == "integrity" || a.name == "ping" ||
		a.name == "http-equiv" && t.get("http-equiv") == "content-security-policy"
}

// ruleFor is nil for an attribute that holds no address.
func (r *htmlRewriter) ruleFor(t tag, name string) func(string) string {
	switch {
	case r.links.isOff():
		return nil
	case name == "style":
		return r.links.rewriteStyle
	case strings.HasPrefix(name, "on"):
		return r.links.rewriteScript
	case name == "srcdoc" && r.ownScript != "":
		return r.rewriteInner
	case strings.Contains(t.name, "-"): // A custom element's attributes mean what it likes.
		return nil
	case name == "srcset" || name == "imagesrcset":
		return r.links.rewriteSrcset
	case name == "content" && t.get("http-equiv") == "refresh":
		return func(value string) string { return r.links.rewriteRefresh(value, r.modifier) }
	case name == "href" && t.name == "base":
		return r.rewriteBase
	}
	m, isLink := r.modifierFor(t, name)
	if !isLink {
		return nil
	}
	return func(link string) string { return r.links.rewriteAttribute(link, m) }
}

func (l linker) rewriteAttribute(link string, m Modifier) string {
	const scheme = "javascript:"
	switch {
	case strings.Contains(link, "{{"): // A template's script fills it in, and sets it anew.
		return link
	case strings.HasPrefix(strings.ToLower(link[:min(len(link), len(scheme))]), scheme):
		if !strings.Contains(link, "location") {
			return link
		}
		// Once its navigation is turned aside, the code's value would replace the page.
		return l.rewriteScript(link) + ";void 0"
	}
	return l.rewrite(link, m)
}

func (r *htmlRewriter) modifierFor(t tag, name string) (m Modifier, isLink bool) {
	switch name {
	case "background", "poster", "lowsrc":
		return Image, true
	case "data":
		return Frame, t.name == "object"
	case "src", "href", "xlink:href", "action", "formaction", "cite", "longdesc":
		return r.modifierOfElement(t, name), true
	}
	return Plain, false
}

func (r *htmlRewriter) modifierOfElement(t tag, attribute string) Modifier {
	switch t.name {
	case "script":
		return Script
	case "frame", "iframe", "embed":
		return Frame
	case "image", "use", "feimage":
		return Image
	case "link":
		return modifierOfLink(t.get("rel"), t.get("as"))
	}
	if attribute == "src" {
		return Image
	}
	if target := t.get("target"); target == "_top" || target == "_blank" {
		return Plain
	}
	return r.modifier
}

// A preloaded address must equal the one that is used later.
func modifierOfLink(rel, as string) Modifier {
	switch {
	case strings.Contains(rel, "stylesheet") || as == "style":
		return Stylesheet
	case strings.Contains(rel, "modulepreload") || as == "script":
		return Script
	case strings.Contains(rel, "icon") || as != "":
		return Image
	}
	return Plain
}

// rewriteBase also moves the base of the links after it. Only the first counts.
func (r *htmlRewriter) rewriteBase(link string) string {
	rewritten := r.links.rewrite(link, r.modifier)
	base, ok := r.links.base.resolve(link)
	if ok && !r.hasBase && base.size() <= weburl.MaxLength {
		r.links.base = base
	}
	r.hasBase = true
	return rewritten
}
