// Package texts holds all that waadmin says to people, in English and Czech,
// and writes dates, numbers and sizes as each language does.
//
// A text is a key in one of the TOML files, with both languages side by side.
// It is a format in the manner of package fmt. A plural has a form for each
// CLDR category, chosen by its first argument.
package texts

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message/catalog"
)

//go:embed *.toml
var files embed.FS

// entries maps a key to its languages, each a string or a table of plural forms.
type entries map[string]map[string]any

type book struct {
	entries entries
	catalog *catalog.Builder
}

// The files are part of the binary, so a fault in them is a bug that tests catch.
var theBook = sync.OnceValue(func() book {
	b, err := load(files)
	if err != nil {
		panic(err)
	}
	return b
})

func load(folder fs.FS) (book, error) {
	b := book{entries: entries{}, catalog: catalog.NewBuilder()}
	names, err := fs.Glob(folder, "*.toml")
	if err != nil {
		return b, err
	}
	for _, name := range names {
		var sections map[string]entries
		if _, err := toml.DecodeFS(folder, name, &sections); err != nil {
			return b, fmt.Errorf("read %s: %w", name, err)
		}
		for section, texts := range sections {
			for key, languages := range texts {
				if err := b.add(section+"."+key, languages); err != nil {
					return b, fmt.Errorf("read %s: %s.%s: %w", name, section, key, err)
				}
			}
		}
	}
	return b, nil
}

func (b book) add(key string, languages map[string]any) error {
	if b.entries[key] != nil {
		return fs.ErrExist
	}
	b.entries[key] = languages
	for lang, text := range languages {
		if err := b.catalog.Set(language.Make(lang), key, messageOf(text)); err != nil {
			return err
		}
	}
	return nil
}

func messageOf(text any) catalog.Message {
	forms, isPlural := text.(map[string]any)
	if !isPlural {
		return catalog.String(fmt.Sprint(text))
	}
	var cases []any
	for _, form := range []string{"one", "few", "other"} {
		if forms[form] != nil {
			cases = append(cases, form, forms[form])
		}
	}
	return plural.Selectf(1, "%d", cases...)
}

// Has reports whether there is a text with this key.
func Has(key string) bool { return theBook().entries[key] != nil }
