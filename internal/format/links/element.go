package links

import (
	"cmp"
	"slices"
	"strings"
)

// element notes the links whose meaning depends on the tag. It gives the index
// of the reference that a reader may click, or -1.
func (f *finder) element(s *scanner) int {
	switch s.name {
	case "a", "area":
		return f.anchor(href(s))
	case "use", "image", "feimage", "script", "pattern", "textpath", "font-face-uri":
		f.add(Embed, href(s))
	case "object":
		f.add(Embed, s.get("data"))
	case "link":
		if kind, ok := relationKind(s.get("rel")); ok {
			return f.add(kind, href(s))
		}
	case "base":
		if base := href(s); f.base == "" && len(base) <= MaxLength {
			f.base = strings.Clone(base)
		}
	case "meta":
		if strings.EqualFold(s.get("http-equiv"), "refresh") {
			f.add(Refresh, refreshTarget(s.get("content")))
		}
	case "param":
		if name := strings.ToLower(s.get("name")); name == "movie" || name == "src" {
			f.add(Embed, s.get("value"))
		}
	}
	return -1
}

func href(s *scanner) string { return cmp.Or(s.get("href"), s.get("xlink:href")) }

func (f *finder) anchor(target string) int {
	const scheme = "javascript:"
	if target = trimSpace(target); hasPrefixFold(target, scheme) {
		f.script(target[len(scheme):])
		return -1
	}
	return f.add(Anchor, target)
}

// relationKind gives false for a relation that names a server, not a document.
func relationKind(rel string) (Kind, bool) {
	rel = strings.ToLower(rel)
	if containsAny(rel, "stylesheet", "icon", "preload", "manifest") {
		return Embed, true
	}
	return Anchor, !containsAny(rel, "dns-prefetch", "preconnect", "pingback")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// instruction reads a comment that is a processing instruction for a style sheet.
func (f *finder) instruction(s *scanner) {
	if rest, ok := strings.CutPrefix(s.text, "<?xml-stylesheet"); ok && s.isXML {
		tag := scanner{rest: "<a" + rest + ">"}
		tag.next()
		f.add(Embed, tag.get("href"))
	}
}
