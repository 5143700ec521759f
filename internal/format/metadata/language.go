package metadata

import (
	"cmp"
	"strings"

	"golang.org/x/text/language"
)

// bibliographic has the ISO 639-2/B codes that differ from those of 639-2/T.
var bibliographic = map[string]string{
	"bod": "tib", "ces": "cze", "cym": "wel", "deu": "ger", "ell": "gre",
	"eus": "baq", "fas": "per", "fra": "fre", "hye": "arm", "isl": "ice",
	"kat": "geo", "mkd": "mac", "mri": "mao", "msa": "may", "mya": "bur",
	"nld": "dut", "ron": "rum", "slk": "slo", "sqi": "alb", "zho": "chi",
}

// marcLanguage is the three-letter code that MARC and MODS use for an ISO 639
// code, or empty if that is none.
func marcLanguage(code string) string {
	base, err := language.ParseBase(code)
	if err != nil {
		return ""
	}
	long := base.ISO3()
	return cmp.Or(bibliographic[long], long)
}

// articles are by language, because the Czech "A" and the English "Die" are none.
var articles = map[string][]string{
	"":   {"the "},
	"en": {"the ", "a ", "an "},
	"de": {"der ", "die ", "das ", "ein ", "eine "},
	"es": {"el ", "la ", "los ", "las ", "un ", "una "},
	"fr": {"le ", "la ", "les ", "l'", "l’", "un ", "une "},
	"hu": {"a ", "az ", "egy "},
	"it": {"il ", "lo ", "la ", "i ", "gli ", "le ", "l'", "l’", "un ", "uno ", "una "},
	"nl": {"de ", "het ", "een "},
	"pt": {"o ", "a ", "os ", "as ", "um ", "uma "},
}

// article is the start of a title that a catalogue skips when it sorts.
func article(title, lang string) string {
	for _, a := range articles[lang] {
		if len(title) > len(a) && strings.EqualFold(title[:len(a)], a) && !isBlank(title[len(a):]) {
			return title[:len(a)]
		}
	}
	return ""
}
