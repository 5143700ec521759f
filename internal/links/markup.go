package links

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// space is white space as HTML defines it.
const space = " \t\n\f\r"

// markup reads HTML or SVG as a stream of tags, which takes linear time
// however broken the nesting is.
func (f *finder) markup(text []byte, isXML bool) {
	z := html.NewTokenizer(bytes.NewReader(text))
	z.AllowCDATA(isXML)
	inStyle := false
	for {
		token := z.Next()
		switch token {
		case html.ErrorToken:
			return
		case html.StartTagToken, html.SelfClosingTagToken:
			tag := f.tag(z)
			inStyle = tag == "style"
			// What one browser hides, another shows.
			fallback := tag == "noscript" || tag == "noframes" || tag == "noembed"
			if fallback || token == html.SelfClosingTagToken && (isXML || tag != "script") {
				z.NextIsNotRawText()
			}
		case html.TextToken:
			if inStyle {
				f.css(string(z.Text()))
			}
		default:
			inStyle = false
		}
	}
}

// element holds the attributes whose meaning depends on one another.
type element struct {
	href, rel, httpEquiv, content, name, value string
}

func (f *finder) tag(z *html.Tokenizer) string {
	name, more := z.TagName()
	tag := string(name)
	var e element
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		f.attribute(tag, &e, key, value)
	}
	f.element(tag, e)
	return tag
}

func (f *finder) attribute(tag string, e *element, key, value []byte) {
	switch string(key) {
	case "src", "poster", "background", "lowsrc":
		f.add(Embed, string(value))
	case "data":
		if tag == "object" {
			f.add(Embed, string(value))
		}
	case "srcset", "imagesrcset":
		f.srcset(string(value))
	case "style":
		f.css(string(value))
	case "href", "xlink:href":
		e.href = string(value)
	case "rel":
		e.rel = string(value)
	case "http-equiv":
		e.httpEquiv = string(value)
	case "content":
		e.content = string(value)
	case "name":
		e.name = string(value)
	case "value":
		e.value = string(value)
	}
}

var (
	embeddedRelation = regexp.MustCompile(`(?i)stylesheet|icon|preload|manifest`)
	serverRelation   = regexp.MustCompile(`(?i)dns-prefetch|preconnect|pingback`)
	refreshContent   = regexp.MustCompile(`(?is)^\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(.*)`)
)

func (f *finder) element(tag string, e element) {
	switch tag {
	case "a", "area":
		f.add(Anchor, e.href)
	case "use", "image", "feimage", "script":
		f.add(Embed, e.href)
	case "link":
		if embeddedRelation.MatchString(e.rel) {
			f.add(Embed, e.href)
		} else if !serverRelation.MatchString(e.rel) {
			f.add(Anchor, e.href)
		}
	case "base":
		if f.base == "" && len(e.href) <= MaxLength {
			f.base = e.href
		}
	case "meta":
		if strings.EqualFold(e.httpEquiv, "refresh") {
			f.refresh(e.content)
		}
	case "param":
		if strings.EqualFold(e.name, "movie") || strings.EqualFold(e.name, "src") {
			f.add(Embed, e.value)
		}
	}
}

func (f *finder) refresh(content string) {
	match := refreshContent.FindStringSubmatch(content)
	if match == nil || match[1] == "" {
		return
	}
	target := match[1]
	if quote := target[:1]; quote == `"` || quote == "'" {
		target, _, _ = strings.Cut(target[1:], quote)
	}
	f.add(Refresh, target)
}

// srcset reads candidates such as "a.png 1x, b,c.png 2x". Only white space
// ends an address, which may hold commas.
func (f *finder) srcset(list string) {
	for list != "" {
		address := strings.TrimLeft(list, space+",")
		list = ""
		if end := strings.IndexAny(address, space); end >= 0 {
			address, list = address[:end], address[end:]
		}
		if !strings.HasSuffix(address, ",") {
			_, list, _ = strings.Cut(list, ",")
		}
		f.add(Embed, strings.TrimRight(address, ","))
	}
}
