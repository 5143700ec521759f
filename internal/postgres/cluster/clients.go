package cluster

import (
	"context"
	"fmt"
	"os"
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

// Exists reports whether a cluster has been made in the folder.
func Exists(dir string) (bool, error) {
	_, err := os.Lstat(filepath.Join(dir, dataDir))
	if os.IsNotExist(err) {
		return false, nil
	}
	return err == nil, err
}

// NewVersion is the major version that a new cluster would have.
func NewVersion(ctx context.Context) (int, error) {
	account, err := unprivileged()
	if os.Geteuid() != 0 {
		account, err = nil, nil
	}
	if err != nil {
		return 0, err
	}
	dir, err := findPrograms(ctx, usualPlaces(), 0, account)
	if err != nil {
		return 0, err
	}
	return versionOf(ctx, dir, "postgres", account)
}

// ShortURL is URL for PostgreSQL's own programs, which need a short path to the socket.
// It serves until release.
func (c *Cluster) ShortURL() (address string, release func(), err error) {
	dir, release, err := c.linkSocket()
	if err != nil {
		return "", nil, fmt.Errorf("link to the socket: %w", err)
	}
	return socketURL(dir, Database), release, nil
}
