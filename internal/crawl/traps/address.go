package traps

import (
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// address is a URL taken apart, without its session ids.
type address struct {
	url         weburl.URL
	path, query string
	// session is an expression for the session id that was taken out, if there was one.
	session string
}

func split(u weburl.URL) address {
	a := address{url: u}
	a.path, a.query, _ = strings.Cut(u.RequestURI(), "?")
	a.dropPathSession()
	a.dropQuerySession()
	return a
}

const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

// hash is FNV-1a, which unlike hash/maphash is the same after a restart.
func hash(parts ...string) uint64 {
	h := uint64(hashStart)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint64(part[i])) * hashPrime
		}
		h *= hashPrime
	}
	return h
}

// mix spreads the bits of a hash, so that sums of hashes do not collide.
func mix(h uint64) uint64 {
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}

// touch moves value to the front of a list of the latest values, and reports
// whether it was there.
func touch[T comparable](list *[]T, value T, limit int) bool {
	at := slices.Index(*list, value)
	known := at >= 0
	if !known {
		if len(*list) < limit {
			*list = append(*list, value)
		}
		at = len(*list) - 1
	}
	copy((*list)[1:at+1], *list)
	(*list)[0] = value
	return known
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
