package links

import "strings"

// markup reads HTML or SVG as a stream of tags, which takes linear time
// however broken the nesting is.
func (f *finder) markup(text string, isXML bool) {
	s := &scanner{rest: text, isXML: isXML}
	label := label{of: -1}
	for {
		switch s.next() {
		case endOfText:
			label.close(f)
			return
		case startTag:
			f.attributes(s)
			if index := f.element(s); f.withText {
				label.tag(f, s, index)
			}
			f.elementContent(s)
		case endTag:
			if s.name == "a" {
				label.close(f)
			}
		case characters, cdata:
			label.write(s.text)
		case comment:
			f.instruction(s)
		}
	}
}

func (f *finder) attributes(s *scanner) {
	for _, a := range s.attributes {
		switch a.key {
		case "src", "poster", "background", "lowsrc":
			f.add(Embed, a.value())
		case "srcset", "imagesrcset", "data-srcset":
			f.srcset(a.value())
		case "style":
			f.css(a.value())
		case "fill", "stroke", "filter", "mask", "clip-path":
			f.css(a.raw)
		case "data-src", "data-lazy-src", "data-original", "data-href", "data-url":
			f.guess(a.value())
		default:
			if strings.HasPrefix(a.key, "on") {
				f.script(a.value())
			}
		}
	}
}

// elementContent reads what is not markup. That leaves out noscript, noframes
// and noembed: what one browser hides, another shows.
func (f *finder) elementContent(s *scanner) {
	read := s.rawText
	if s.isXML {
		read = s.content
	}
	switch {
	case s.name == "script":
		f.scriptElement(s.get("type"), read())
	case s.selfClosed:
	case s.name == "style":
		f.css(read())
	case s.name == "title", s.name == "textarea", s.name == "xmp":
		read()
	}
}

func (f *finder) scriptElement(kind, text string) {
	kind = strings.ToLower(trimSpace(kind))
	switch declared := declaredFormat(MediaType(kind)); {
	case kind == "importmap":
		f.importMap(text)
	case declared == formatJSON:
		f.json(text)
	case kind == "", kind == "module", kind == "javascript", declared == formatScript:
		f.script(text)
	}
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
