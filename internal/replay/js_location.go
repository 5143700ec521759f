package replay

import (
	"bytes"
	"regexp"
	"strconv"
)

// What follows a name tells how it is used. The script's parts location.js and
// messages.js say what the replacements mean.
var (
	memberFollows   = regexp.MustCompile(`^\s*(\??\.[^.\d]|\[)`)
	valueEnds       = regexp.MustCompile(`^\s*([;,)\]}:]|\+[^+=]|$)`)
	comparedFollows = regexp.MustCompile(`^\s*[=!]=`)
	// An argument's bracket is followed by no body, as a parameter's is.
	argumentEnds  = regexp.MustCompile(`^\s*(,[\w\s$,.]*)?\)\s*([^\s{=/]|$)`)
	callFollows   = regexp.MustCompile("^\\s*[(`]")
	methodFollows = regexp.MustCompile(`^\s*\([\w\s$,.={}\[\]:]*\)[ \t]*\{`)
	writeFollows  = regexp.MustCompile(
		`^\s*(=[^=]|(\*\*|<<|>>>?|&&|\|\||\?\?|[-+*/%&|^])=|\+\+|--|(of|in)\b)`)
	itemEnds    = regexp.MustCompile(`^\s*[,\]}]`)
	partFollows = regexp.MustCompile(
		`^\.(href|origin|protocol|host(name)?|port|pathname|search|hash|assign|replace|reload)\b`)
	chain = regexp.MustCompile(
		`^((?:\.[\w$#]+)*?)(\.location\b|\[["']location["']\]|\.postMessage\b)`)
)

const lookAhead = 200

func (s *jsScanner) ahead(pattern *regexp.Regexp) bool {
	next, _ := s.in.Peek(lookAhead) // The next read meets any error again.
	return pattern.Match(next)
}

// wrapChain takes in all of "a.b.location" where that is only read. A call round it
// changes nothing for the many objects that merely have a field of that name.
func (s *jsScanner) wrapChain(token string) bool {
	if c := s.peek(); c != '.' && c != '[' || s.last == "." || s.last == "new" || s.last == "++" ||
		s.last == "delete" || token == "super" || token == "new" || token == "import" {
		return false
	}
	next, _ := s.in.Peek(lookAhead)
	if !bytes.Contains(next, []byte("location")) && !bytes.Contains(next, []byte(".postMessage")) {
		return false
	}
	match := chain.FindSubmatch(next)
	if match == nil {
		return false
	}
	owner, member, rest := string(s.word)+string(match[1]), string(match[2]), next[len(match[0]):]
	switch isMessage := member == ".postMessage"; {
	case len(rest) > 0 && isWordByte(rest[0]), isMessage != callFollows.Match(rest):
		return false
	case isMessage:
		s.write("__wa.to(" + owner + ")" + member)
	case writeFollows.Match(rest), s.mayBeTarget() && itemEnds.Match(rest):
		return false
	default:
		s.write("__wa.at(" + owner + member + ")")
	}
	_, _ = s.in.Discard(len(match[0]))
	return true
}

// mayBeTarget is true within what could be a pattern that is assigned to.
func (s *jsScanner) mayBeTarget() bool {
	return s.last == "..." || s.innermost() == "[" && (s.last == "[" || s.last == ",") ||
		s.innermost() == "{" && s.last == ":"
}

// replacement is empty for a word that stays.
func (s *jsScanner) replacement(token string) string {
	isMember := s.last == "." && s.second != "super" && !s.deleting
	switch {
	case token == "location" && isMember && (s.second == "window" || s.ahead(partFollows)):
		return "__wa_location"
	case token == "postMessage" && isMember && s.second == "window" && s.ahead(callFollows):
		return "__wa_from(__wa).postMessage"
	case s.last == "." || s.last == "new" || s.last == "++":
	case token == "location" && s.isRead():
		return "__wa.at(location)"
	case token == "location":
		s.mayBeKey = true
	case token == "import" && s.ahead(callFollows) && !s.ahead(methodFollows):
		return "__wa.importer((s,o)=>import(s,o)," + strconv.Quote(s.base) + ")"
	case s.mayBeKey && s.last == "=" && s.second == ";" && s.ahead(valueEnds): // {location} = window
		s.mayBeKey = false
		return "__wa.view(" + string(s.word) + ")"
	}
	return ""
}

// isRead is false wherever a name could be declared or assigned to.
func (s *jsScanner) isRead() bool {
	switch s.last {
	case "=", "+", "?", "|", "&", "return", "${":
		if s.ahead(valueEnds) {
			return true
		}
	case "(", ",":
		if within := s.innermost(); within != "[" && within != "{" && s.ahead(argumentEnds) {
			return true
		}
	}
	return s.ahead(memberFollows) || s.ahead(comparedFollows)
}
