package texts

import (
	"context"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// The languages, by their codes.
const (
	English = "en"
	Czech   = "cs"
)

// Missing opens the stand-in for a key that has no text.
const Missing = "⟦"

// Locale is a reader's language with the library's time zone.
type Locale struct {
	Lang    string
	zone    *time.Location
	printer *message.Printer
}

// New picks the language that suits the wishes best. Each wish is a code or an
// Accept-Language header, and the earliest that can be met wins.
func New(zone *time.Location, wishes ...string) Locale {
	tags := []language.Tag{language.English, language.Czech}
	_, best := language.MatchStrings(language.NewMatcher(tags), wishes...)
	return Locale{
		Lang:    tags[best].String(),
		zone:    zone,
		printer: message.NewPrinter(tags[best], message.Catalog(theBook().catalog)),
	}
}

// T is the text with this key.
func (l Locale) T(key string, args ...any) string {
	if !Has(key) {
		return Missing + key + "⟧"
	}
	return l.printer.Sprintf(message.Key(key, ""), args...)
}

type localeKey struct{}

// With puts the locale in a context.
func With(ctx context.Context, l Locale) context.Context {
	return context.WithValue(ctx, localeKey{}, l)
}

// In is the context's locale, or else English.
func In(ctx context.Context) Locale {
	if l, ok := ctx.Value(localeKey{}).(Locale); ok {
		return l
	}
	return New(time.UTC)
}

// T is the text with this key, in the context's language.
func T(ctx context.Context, key string, args ...any) string { return In(ctx).T(key, args...) }

// Of is the text for a value of an enumeration, such as a role. The section is
// named after the enumeration.
func Of[V ~string](ctx context.Context, section string, value V, args ...any) string {
	return T(ctx, section+"."+string(value), args...)
}

// OrCode is Of for a set that is open: a code without a text stands for itself.
func OrCode(ctx context.Context, section, code string) string {
	if !Has(section + "." + code) {
		return code
	}
	return Of(ctx, section, code)
}
