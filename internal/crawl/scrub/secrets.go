// Package scrub keeps a profile's cookies and tokens out of archive files and logs.
package scrub

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/waadmin/waadmin/internal/crawl"
)

const (
	// A shorter value could be ordinary text, which must stay as it is.
	shortestNamed, shortestToken = 8, 16
	// maxSecrets bounds the time that a site with ever new cookies costs. The first half stays.
	maxSecrets = 1000
)

var (
	secretName = regexp.MustCompile(`(?i)token|auth|sess|sid|jwt|secret|pass|login|csrf|xsrf|key`)
	tokenRun   = regexp.MustCompile(`[\w+/=%.~-]{16,}`)
	// Eight characters without a break, with a letter and a digit among them.
	randomPart = regexp.MustCompile(`[A-Za-z0-9]{8,}`)
)

// Secrets are the values to take out. A nil Secrets has none, and learns none.
type Secrets struct {
	mu     sync.RWMutex
	values []string
	// digests maps the digest of each payload that was changed to its new one, for revisits.
	digests map[string]string
}

// Of starts with those of a browser's state.
func Of(state crawl.State) *Secrets {
	s := &Secrets{digests: map[string]string{}}
	s.LearnState(state)
	return s
}

// LearnState adds those of a browser's state.
func (s *Secrets) LearnState(state crawl.State) {
	for _, c := range state.Cookies {
		s.learn(c.Value, c.HTTPOnly || secretName.MatchString(c.Name))
	}
	for _, storage := range state.Storage {
		for _, area := range []map[string]string{storage.Local, storage.Session} {
			for name, value := range area {
				s.learn(value, secretName.MatchString(name))
			}
		}
	}
}

// learn takes a value whole if its name gives it away, and else the tokens within it.
func (s *Secrets) learn(value string, named bool) {
	value = strings.Trim(value, `"`)
	if named && len(value) >= shortestNamed && !strings.ContainsAny(value, " {[") {
		s.Add(value)
	}
	if plain, err := url.PathUnescape(value); err == nil {
		value = plain
	}
	for _, run := range tokenRun.FindAllString(value, -1) {
		if !strings.HasPrefix(run, "/") && looksRandom(run) {
			s.Add(run)
		}
	}
}

func looksRandom(run string) bool {
	return slices.ContainsFunc(randomPart.FindAllString(run, -1), func(part string) bool {
		return strings.ContainsAny(part, "0123456789") && strings.ContainsFunc(part, unicode.IsLetter)
	})
}

// Add takes a value for a secret, whatever it looks like.
func (s *Secrets) Add(value string) {
	if s == nil || len(value) < 4 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, spelling := range Spellings(value) {
		if !slices.Contains(s.values, spelling) {
			s.values = append(s.values, spelling)
		}
	}
	if over := len(s.values) - maxSecrets; over > 0 {
		s.values = slices.Delete(s.values, maxSecrets/2, maxSecrets/2+over)
	}
}

// Spellings gives a value as addresses, forms, JSON and HTML have it.
func Spellings(value string) []string {
	quoted := strconv.Quote(value)
	quoted = quoted[1 : len(quoted)-1]
	all := []string{
		value, url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value), quoted,
		strings.ReplaceAll(quoted, "/", `\/`),
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Text masks each secret with as many letters x, so that lengths hold.
func (s *Secrets) Text(text string) string {
	if s == nil {
		return text
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	// The longest first, so that no part of one is left around a shorter.
	found := slices.DeleteFunc(slices.Clone(s.values), func(value string) bool {
		return !strings.Contains(text, value)
	})
	slices.SortFunc(found, func(a, b string) int { return len(b) - len(a) })
	for _, value := range found {
		text = strings.ReplaceAll(text, value, strings.Repeat("x", len(value)))
	}
	return text
}

// LearnHeader adds the cookies and the credentials of a request or a reply.
func (s *Secrets) LearnHeader(header http.Header) {
	if s == nil {
		return
	}
	for name, values := range header {
		for _, value := range values {
			switch {
			case name == "Cookie":
				for pair := range strings.SplitSeq(value, ";") {
					key, content, _ := strings.Cut(strings.TrimSpace(pair), "=")
					s.learn(content, secretName.MatchString(key))
				}
			case name == "Set-Cookie":
				if c, err := http.ParseSetCookie(value); err == nil && c.MaxAge >= 0 {
					s.learn(c.Value, c.HttpOnly || secretName.MatchString(c.Name))
				}
			case isCredential(name):
				s.learn(value[strings.LastIndexByte(value, ' ')+1:], true)
			}
		}
	}
}

var credentialName = regexp.MustCompile(
	`(?i)^(set-cookie2?|cookie|(proxy-)?authorization|x-.*(token|auth|session|api-?key).*)$`)

func isCredential(name string) bool { return credentialName.MatchString(name) }
