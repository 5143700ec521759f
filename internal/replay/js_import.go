package replay

import (
	"encoding/json"
	"regexp"
	"strings"
)

var addressSpecifier = regexp.MustCompile(`^(\.{0,2}/|https?://)[^\\'"\s]*`)

// copySpecifier rewrites the address of an import, and leaves its closing quote.
func (s *jsScanner) copySpecifier(quote byte) {
	const longest = 2000
	next, _ := s.in.Peek(longest)
	link := addressSpecifier.Find(next)
	if link != nil && len(link) < len(next) && next[len(link)] == quote {
		s.write(inQuotes.Replace(s.links.rewrite(string(link), Script)))
		_, _ = s.in.Discard(len(link))
	}
}

var inQuotes = strings.NewReplacer(`'`, `\'`, `"`, `\"`, `\`, `\\`, "<", `\x3c`)

// rewriteImportMap leaves bare names as they are, and drops the checksums.
func (l linker) rewriteImportMap(text string) string {
	var table struct {
		Imports map[string]string            `json:"imports,omitempty"`
		Scopes  map[string]map[string]string `json:"scopes,omitempty"`
	}
	if json.Unmarshal([]byte(text), &table) != nil {
		return text
	}
	table.Imports = l.rewriteSpecifiers(table.Imports)
	scopes := map[string]map[string]string{}
	for scope, names := range table.Scopes {
		scopes[l.rewrite(scope, Script)] = l.rewriteSpecifiers(names)
	}
	table.Scopes = scopes
	rewritten, _ := json.Marshal(table) // Maps of strings always encode.
	return string(rewritten)
}

func (l linker) rewriteSpecifiers(names map[string]string) map[string]string {
	rewritten := map[string]string{}
	for name, link := range names {
		if addressSpecifier.MatchString(name) {
			name = l.rewrite(name, Script)
		}
		rewritten[name] = l.rewrite(link, Script)
	}
	return rewritten
}
