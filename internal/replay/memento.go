package replay

import (
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/archive"
)

var inBrackets = strings.NewReplacer("<", "%3C", ">", "%3E")

// Link is a link of a Link header or a TimeMap.
func Link(address, relation string) string {
	return "<" + inBrackets.Replace(address) + `>; rel="` + relation + `"`
}

// MementoLink leads to a capture on the replay site.
func MementoLink(site string, c archive.Capture, relation string) string {
	return Link(site+Path(c.At, Plain, c.URL), relation) +
		`; datetime="` + c.At.Format(http.TimeFormat) + `"`
}
