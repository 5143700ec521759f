package weburl

import (
	"slices"
	"strings"
)

// Key is the index key (SURT), such as "cz,example)/blog?a=1".
func (u URL) Key() string {
	labels := strings.Split(strings.TrimPrefix(u.host, "www."), ".")
	slices.Reverse(labels)
	host := strings.Join(labels, ",")
	if u.port != "" {
		host += ":" + u.port
	}
	path := u.path
	if path != "/" {
		path = strings.TrimSuffix(path, "/")
	}
	return strings.ToLower(host + ")" + path + u.query)
}
