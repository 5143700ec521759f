package links

import (
	"path"
	"regexp"
	"strings"
)

var (
	// addressBytes leaves out the marks of prose, templates, selectors and expressions.
	addressBytes = allBut(space + "\x00{}<>\\^|\"`*$[]")
	placeholder  = regexp.MustCompile(`%(?:[^[:xdigit:]]|.[^[:xdigit:]]|.?$)|/:|[=?&]$`)
	server       = regexp.MustCompile(`^(?i:https?:)?//[\pL\d][\pL\d.-]*\.[\pL\d-]+(:\d+)?([/?]|$)`)
	vocabulary   = regexp.MustCompile(
		`^[^/]*//(www\.w3\.org/(\d{4}|XML|ns)/|schemas?\.|purl\.org/(dc|rss)/|ns\.adobe\.com)`)
	rootedPath = regexp.MustCompile(`^/[\pL\d_~][\pL\d_~%.,/@+-]{2,}$`)
	fileName   = regexp.MustCompile(`^[\pL\d_~%./@+-]*[\pL\d]\.\w+$`)
	mediaType  = regexp.MustCompile(`^(application|audio|image|text|video)/(vnd|prs|x)[.-]`)
	// member is code such as "this.css" or "org.example.json".
	member = regexp.MustCompile(
		`^(this|self|window|document|res|response|com|org|net|java|\w)\.(.*\.)?(js|css|json|xml)$` +
			`|^\w+(\.[A-Za-z]{3,})+\.(?i:json|xml|html|txt|doc)$`)

	extensions = wordSet(`.html .htm .shtml .xhtml .php .asp .aspx .jsp .cgi .css .js .mjs .json
		.xml .rss .txt .csv .wasm .png .jpg .jpeg .gif .webp .avif .svg .ico .bmp .woff .woff2 .ttf
		.otf .eot .mp3 .mp4 .m4a .ogg .ogv .webm .wav .flv .swf .m3u .m3u8 .mpd .vtt .pdf .doc .docx
		.xls .xlsx .ppt .pptx .odt .rtf .epub .zip .gpx .kml .geojson`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// guess notes a string that looks like an address, or the addresses in one that holds tags.
func (f *finder) guess(text string) {
	if looksLikeAddress(text) {
		f.addAt(f.page, Guess, text)
	} else if strings.Contains(text, "<") {
		f.guessInTags(text)
	}
}

// guessPart is guess for a string that is joined to others. Of those, only one that
// starts the address and names a whole file is of any use.
func (f *finder) guessPart(text string, continues bool) {
	if strings.Contains(text, "<") {
		f.guessInTags(text)
	} else if hasExtension(text) && (!continues || isAbsolute(text)) {
		f.guess(text)
	}
}

func (f *finder) guessInTags(text string) {
	s := scanner{rest: text}
	for s.next() != endOfText {
		for _, a := range s.attributes {
			if (a.key == "src" || a.key == "href") && looksLikeAddress(a.value()) {
				f.addAt(f.page, Guess, a.value())
			}
		}
		s.attributes = s.attributes[:0]
	}
}

func looksLikeAddress(text string) bool {
	text, _, _ = strings.Cut(text, "#")
	if len(text) > MaxLength || !strings.ContainsAny(text, "./") ||
		addressBytes.span(text) < len(text) {
		return false
	}
	return hasAddressShape(text) && !placeholder.MatchString(text)
}

func hasAddressShape(text string) bool {
	file, _, _ := strings.Cut(text, "?")
	switch {
	case isAbsolute(text), strings.HasPrefix(text, "//"):
		return server.MatchString(text) && !vocabulary.MatchString(text)
	case text[0] == '/':
		return rootedPath.MatchString(file)
	}
	return hasExtension(file) && fileName.MatchString(file) && !isSuffixOnly(file) &&
		!mediaType.MatchString(file) && !member.MatchString(file)
}

// isSuffixOnly reports a string such as ".min.js".
func isSuffixOnly(file string) bool {
	return !strings.Contains(file, "/") && (file[0] == '.' || file[0] == '-')
}

func hasExtension(file string) bool { return extensions[strings.ToLower(path.Ext(file))] }
