// Package redact takes secrets out of logs and errors. No code puts one there on purpose, but
// another server may quote what it was sent, and a parser what it could not read.
package redact

import (
	"cmp"
	"log/slog"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Mark stands where a secret was.
const Mark = "[hidden]"

// A shorter password may be a common word, and its gaps in a log would give it away.
const shortest = 10

var (
	// A malformed address may have any character in its password.
	inAddress = regexp.MustCompile(`(://[^\s/:@]*:)([^\s"]+)@`)
	inSetting = regexp.MustCompile(`(?i)((?:password|secret)=)([^\s&"]+)`)
	// This is the form of rand.Text, of which sessions, links and tokens are made.
	token = regexp.MustCompile(`(\b|_)[A-Z2-7]{26}\b`)
	port  = regexp.MustCompile(`^\d+/`)
)

// Filter hides tokens, passwords in addresses, and the secrets that it was told. The zero
// Filter was told none.
type Filter struct{ known []string }

// New makes a filter for these secrets.
func New(secrets ...string) (f Filter) {
	for _, secret := range secrets {
		if len(secret) >= shortest {
			f.known = append(f.known, secret, url.QueryEscape(secret))
		}
	}
	// One secret may hold another.
	slices.SortFunc(f.known, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return f
}

// PasswordsIn finds those in a setting, which may hold several addresses.
func PasswordsIn(setting string) (passwords []string) {
	matches := inSetting.FindAllStringSubmatch(setting, -1)
	for _, address := range strings.Split(setting, "://")[1:] {
		matches = append(matches, inAddress.FindAllStringSubmatch("://"+address, -1)...)
	}
	for _, match := range matches {
		plain, _ := url.PathUnescape(match[2])
		passwords = append(passwords, match[2], plain)
	}
	return passwords
}

// Text gives the text without its secrets.
func (f Filter) Text(text string) string {
	for _, secret := range f.known {
		text = strings.ReplaceAll(text, secret, Mark)
	}
	text = inAddress.ReplaceAllStringFunc(text, func(found string) string {
		parts := inAddress.FindStringSubmatch(found)
		if port.MatchString(parts[2]) { // As in http://host:80/@name.
			return found
		}
		return parts[1] + Mark + "@"
	})
	return token.ReplaceAllString(inSetting.ReplaceAllString(text, "${1}"+Mark), "${1}"+Mark)
}

// Attr is Text for slog.HandlerOptions.ReplaceAttr.
func (f Filter) Attr(_ []string, a slog.Attr) slog.Attr {
	if kind := a.Value.Kind(); kind == slog.KindString || kind == slog.KindAny {
		text := a.Value.String()
		if clean := f.Text(text); clean != text {
			return slog.String(a.Key, clean)
		}
	}
	return a
}
