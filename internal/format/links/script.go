package links

import (
	"slices"
	"strings"
)

// script reads JavaScript, and JSON as a part of that language.
func (f *finder) script(text string) {
	lexer := scriptLexer{rest: text}
	var before history
	inImportScripts := false
	for t := lexer.next(); t.text != ""; t = lexer.next() {
		switch t.text {
		case "(", ")":
			inImportScripts = t.text == "(" && before.endsWith("importScripts")
		case stringMark:
			f.scriptString(t.value(), &before, lexer, inImportScripts)
		}
		before.push(t.text)
	}
}

// scriptString judges a string by the tokens around it. after is a copy, free to read ahead.
func (f *finder) scriptString(text string, before *history, after scriptLexer, imported bool) {
	next := after.next().text
	whole := next != "+" && !before.endsWith("+") && !strings.Contains(text, "${")
	switch {
	case !whole:
		f.guessPart(text, before.endsWith("+"))
	case before.isImport():
		f.module(text)
	case imported, before.endsWith("new", "URL", "(") && next == "," && after.atImportMetaURL():
		f.add(Embed, text)
	case before.isWorker():
		f.addAt(f.page, Embed, text)
	default:
		f.guess(text)
	}
}

// module skips bare names such as "react", which only an import map resolves.
func (f *finder) module(specifier string) {
	if isAbsolute(specifier) || strings.HasPrefix(specifier, "/") ||
		strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") {
		f.add(Embed, specifier)
	}
}

func (l *scriptLexer) atImportMetaURL() bool {
	for _, want := range []string{"import", ".", "meta", ".", "url"} {
		if l.next().text != want {
			return false
		}
	}
	return true
}

// history holds the last tokens, the newest at the end.
type history [4]string

func (h *history) push(text string) { *h = history{h[1], h[2], h[3], text} }

func (h *history) endsWith(texts ...string) bool {
	return slices.Equal(h[len(h)-len(texts):], texts)
}

func (h *history) isImport() bool {
	return h.endsWith("import") || h.endsWith("from") ||
		h.endsWith("import", "(") && !h.endsWith(".", "import", "(")
}

func (h *history) isWorker() bool {
	return h.endsWith("new", "Worker", "(") || h.endsWith("new", "SharedWorker", "(") ||
		h.endsWith("serviceWorker", ".", "register", "(")
}
