package crawl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// RegexpMark starts a rule that is a regular expression.
const RegexpMark = "regexp:"

// Rules match addresses. A rule is one of:
//
//	example.cz/calendar  all under that path; without a path, the site and its subdomains
//	*/print/*            any address that fits, where * is any text
//	regexp:\.(iso|zip)$  any address in which the expression is found
type Rules struct {
	scopes   map[string]string
	patterns []pattern
}

type pattern struct {
	*regexp.Regexp
	rule string
}

// RuleError is a rule that cannot be read.
type RuleError struct{ Rule string }

func (e RuleError) Error() string {
	return fmt.Sprintf("%q is no address, pattern with * or regular expression", e.Rule)
}

// ParseRules reads one rule from each line. Its error is a RuleError.
func ParseRules(lines []string) (Rules, error) {
	r := Rules{scopes: map[string]string{}}
	for _, line := range lines {
		if err := r.add(line); err != nil {
			return Rules{}, RuleError{line}
		}
	}
	return r, nil
}

func (r *Rules) add(line string) error {
	expression, isRegexp := strings.CutPrefix(line, RegexpMark)
	if !isRegexp && !strings.Contains(line, "*") {
		scope, err := scopeOf(line)
		r.scopes[scope.Key()] = line
		return err
	}
	if !isRegexp {
		// The scheme and "www" need not be typed.
		parts := strings.ReplaceAll(regexp.QuoteMeta(line), `\*`, ".*")
		expression = `(?i)^(https?://(www\.)?)?` + parts + "$"
	}
	compiled, err := regexp.Compile(expression)
	r.patterns = append(r.patterns, pattern{compiled, line})
	return err
}

func scopeOf(address string) (weburl.Scope, error) {
	u, err := weburl.ParseTyped(address)
	switch {
	case err != nil:
		return weburl.Scope{}, err
	case u.HasQuery():
		return weburl.NewScope(weburl.Page, u)
	case u.Path() == "/":
		return weburl.NewScope(weburl.Domain, u)
	}
	return weburl.NewScope(weburl.Prefix, u)
}

// Match gives the first rule that covers u, or "".
func (r Rules) Match(u weburl.URL) string {
	if len(r.scopes) > 0 {
		for _, key := range u.ScopeKeys() {
			if rule := r.scopes[key]; rule != "" {
				return rule
			}
		}
	}
	for _, p := range r.patterns {
		if p.MatchString(u.String()) {
			return p.rule
		}
	}
	return ""
}

// Expressions gives each rule as a regular expression that is found in the addresses it covers.
func (r Rules) Expressions() (all []string) {
	for _, key := range slices.Sorted(maps.Keys(r.scopes)) {
		scope, _ := scopeOf(r.scopes[key]) // It has been read before.
		all = append(all, scope.Expression())
	}
	for _, p := range r.patterns {
		all = append(all, p.String())
	}
	return all
}
