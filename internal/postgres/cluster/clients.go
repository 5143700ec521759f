package cluster

import (
	"context"
	"path/filepath"
	"slices"
)

// Client is one of PostgreSQL's client programs.
type Client struct {
	Path string
	// Version is the major one.
	Version int
}

// Clients lists the installed programs of that name, the oldest version first.
func Clients(ctx context.Context, name string) (found []Client) {
	places := append(usualPlaces(), "/opt/homebrew/opt/libpq/bin", "/usr/local/opt/libpq/bin")
	for _, dir := range installations(places, name) {
		if version, err := versionOf(ctx, dir, name, nil); err == nil {
			found = append(found, Client{filepath.Join(dir, name), version})
		}
	}
	slices.SortStableFunc(found, func(a, b Client) int { return a.Version - b.Version })
	return found
}
