package links

import "strings"

// jsonStrings calls visit for each string value, with the last key before it.
// It reads broken and cut-off JSON as far as it goes.
func jsonStrings(text string, visit func(key, value string)) {
	lexer := scriptLexer{rest: text}
	key := ""
	for t := lexer.next(); t.text != ""; t = lexer.next() {
		switch {
		case t.text != stringMark:
		case strings.HasPrefix(spaceBytes.skip(lexer.rest), ":"):
			key = t.literal
		default:
			visit(key, t.value())
		}
	}
}

func (f *finder) json(text string) {
	jsonStrings(text, func(_, value string) { f.guess(value) })
}

// importMap skips the values that end in a slash, which are prefixes.
func (f *finder) importMap(text string) {
	jsonStrings(text, func(_, value string) {
		if !strings.HasSuffix(value, "/") {
			f.module(value)
		}
	})
}

func (f *finder) manifest(text string) {
	jsonStrings(text, func(key, value string) {
		switch key {
		case "src":
			f.add(Embed, value)
		case "start_url", "url":
			f.add(Anchor, value)
		case "scope", "id":
		default:
			f.guess(value)
		}
	})
}
