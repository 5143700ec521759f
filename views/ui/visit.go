// Package ui holds the components that every page is made of. They know
// nothing of the desks. A parameter named key is the key of a text.
package ui

import (
	"context"
	"net/url"

	"github.com/waadmin/waadmin/internal/accounts"
)

// Sites are the public addresses of the three sites, without a final slash.
type Sites struct {
	Staff, Portal, Replay string
	// Proxy is where the replay proxy listens, or empty.
	Proxy string
}

// Identity is how the archive names itself to readers, in their language.
type Identity struct {
	Name, Institution string
	// Logo is a path, or empty for the standard one.
	Logo string
}

// Visit is what every page knows of its request.
type Visit struct {
	// User is zero for a reader.
	User  accounts.User
	URL   *url.URL
	Sites Sites
	// Theme is "light", "dark" or "system".
	Theme string
	// Identity is read only by a page that shows it.
	Identity func() Identity
	// Done is the key of a text that confirms what the user has just done.
	Done string
}

type visitKey struct{}

// WithVisit puts the visit in a context.
func WithVisit(ctx context.Context, v *Visit) context.Context {
	return context.WithValue(ctx, visitKey{}, v)
}

// VisitOf is the context's visit.
func VisitOf(ctx context.Context) *Visit {
	if v, ok := ctx.Value(visitKey{}).(*Visit); ok {
		return v
	}
	return &Visit{URL: &url.URL{}, Identity: func() Identity { return Identity{} }}
}

// Can reports whether the visitor holds the permission.
func Can(ctx context.Context, p accounts.Permission) bool { return VisitOf(ctx).User.Can(p) }

// Param is a parameter of the page's address.
func Param(ctx context.Context, name string) string { return VisitOf(ctx).URL.Query().Get(name) }

// Here is the page's address with one parameter changed. An empty value drops
// the parameter. The list starts again at its first page, unless that is what
// changes.
func Here(ctx context.Context, name, value string) string {
	u := VisitOf(ctx).URL
	query := u.Query()
	query.Del(After)
	query.Del(name)
	if value != "" {
		query.Set(name, value)
	}
	return (&url.URL{Path: u.Path, RawQuery: query.Encode()}).String()
}

// After is the parameter by which a page's main list is paged.
const After = "after"

func preferPath(ctx context.Context, name, value string) string {
	back := *VisitOf(ctx).URL
	if query := back.Query(); name == "lang" && query.Has(name) {
		query.Del(name) // It would undo the choice.
		back.RawQuery = query.Encode()
	}
	return "/_wa/prefer?" + url.Values{name: {value}, "back": {back.RequestURI()}}.Encode()
}
