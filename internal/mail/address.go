package mail

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Address is a mailbox and, if known, its owner's name.
type Address struct{ Name, Email string }

// The limits of RFC 5321.
const maxLocalPart, maxEmail = 64, 254

const atom = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"

var (
	localPart = regexp.MustCompile(`^` + atom + `(\.` + atom + `)*$`)
	domains   = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))
)

// ValidEmail reports whether Queue would take this address.
func ValidEmail(email string) bool {
	_, ok := asciiEmail(email)
	return ok
}

// asciiEmail spells an address so that every server can carry it. Only the
// domain has such a spelling: the part before the @ must be ASCII already.
func asciiEmail(email string) (_ string, ok bool) {
	local, domain, _ := strings.Cut(strings.TrimSpace(email), "@")
	if len(local) > maxLocalPart || !localPart.MatchString(local) || !utf8.ValidString(domain) {
		return "", false
	}
	domain, err := domains.ToASCII(domain)
	email = local + "@" + domain
	if err != nil || strings.HasSuffix(domain, ".") || len(email) > maxEmail {
		return "", false
	}
	return email, true
}

// emailKey is the same for all spellings of an address, and empty for a bad one.
func emailKey(email string) string {
	ascii, _ := asciiEmail(email)
	return strings.ToLower(ascii)
}

func (a Address) tidy() Address {
	// net/mail leaves a backslash bare in an encoded name, which breaks the header.
	name := strings.ReplaceAll(a.Name, `\`, "/")
	return Address{Name: oneLine(name, maxName), Email: strings.TrimSpace(a.Email)}
}

func (a Address) ascii() Address {
	a.Email, _ = asciiEmail(a.Email)
	return a
}
