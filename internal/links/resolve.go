package links

import (
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

// resolve is base.Resolve, without the cost of parsing base again where the
// reference is absolute or plain.
func resolve(base weburl.URL, ref string) (weburl.URL, error) {
	switch {
	case isAbsolute(ref):
		return weburl.Parse(ref)
	case !isPlain(ref):
		return base.Resolve(ref)
	case ref[0] == '/':
		return weburl.Parse(base.Origin() + ref)
	}
	folder := base.Path()[:strings.LastIndexByte(base.Path(), '/')+1]
	return weburl.Parse(base.Origin() + folder + ref)
}

func isAbsolute(ref string) bool {
	return hasPrefixFold(ref, "http://") || hasPrefixFold(ref, "https://")
}

var plainBytes = newByteSet(letters + digits + "-._~/")

// isPlain reports whether ref is only a path, of characters that mean nothing else.
func isPlain(ref string) bool {
	return ref != "" && plainBytes.span(ref) == len(ref) && !strings.HasPrefix(ref, "//")
}
