package scrub

import (
	"bytes"
	"encoding/json"
	"regexp"
)

// tokenMember is narrower than secretName, since data is full of authors, keys and page tokens.
var tokenMember = regexp.MustCompile(`"(?i:token|jwt|secret|sid|session[_-]?(?:id|key)|` +
	`(?:access|refresh|id|auth|session|bearer|user|api|csrf|xsrf)[_-]?token)"` +
	`\s*:\s*("(?:[^"\\\s]|\\.){8,}")`)

// learnJSON adds the tokens that a JSON text has under telling names.
func (s *Secrets) learnJSON(text []byte) {
	if text = bytes.TrimSpace(text); len(text) == 0 || text[0] != '{' && text[0] != '[' {
		return
	}
	for _, member := range tokenMember.FindAllSubmatch(text, maxSecrets/10) {
		var value string
		if json.Unmarshal(member[1], &value) == nil &&
			(len(value) >= shortestToken || looksRandom(value)) {
			s.Add(value)
		}
	}
}
