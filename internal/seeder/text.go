package seeder

import (
	"slices"
	"strings"
	"unicode"
)

// The limits of the desks, in characters.
const (
	maxTitle = 300
	maxText  = 5000
	maxNote  = 10_000
)

// text drops what no desk takes.
func text(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s))
}

func line(s string) string { return text(strings.Join(strings.Fields(s), " ")) }

func clip(s string, most int) string {
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return s
}

// joined puts the parts that are not empty together.
func joined(between string, parts ...string) string {
	isEmpty := func(part string) bool { return part == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), isEmpty), between)
}

// unless gives a value, but not if it is kept elsewhere.
func unless(kept, value string) string {
	if kept == value {
		return ""
	}
	return value
}

func (m *move) say(key string, args ...any) string {
	return m.desk.c.Say(m.Lang, "seeder_note."+key, args...)
}

func (m *move) labelled(key, value string) string {
	if value == "" {
		return ""
	}
	return m.say(key) + ": " + value
}

// fit shortens a text to what its desk takes, and says so.
func (m *move) fit(o object, field, text string, most int) string {
	short := clip(text, most)
	if short != text {
		m.warn(o, shortened, field)
	}
	return short
}
