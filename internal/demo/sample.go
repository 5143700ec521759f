// Package demo makes a sample archive. It does so through the desks, as the
// sample users, and it really harvests the sample sites.
package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
)

const (
	markerName = "demo.json"
	// The sample sites' port, where it is free.
	usualPort = 8083
)

// Sample is a sample archive's folder, with the port of its sample sites.
type Sample struct {
	marker
	Sites net.Listener
	dir   string
}

// marker tells a sample archive's folder from a real one's.
type marker struct {
	// Port is part of each sample seed, so it cannot change.
	Port     uint16 `json:"port"`
	Password string `json:"password"`
	Filled   bool   `json:"filled"`
}

// Open takes a new or empty folder, or one that holds a sample archive.
func Open(ctx context.Context, dir string) (s *Sample, err error) {
	defer fault.Wrap(&err, "open the demo in %s", dir)
	s = &Sample{dir: dir}
	stored, err := os.ReadFile(filepath.Join(dir, markerName))
	if errors.Is(err, fs.ErrNotExist) {
		return s, s.create(ctx)
	}
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(stored, &s.marker); err != nil {
		return nil, fmt.Errorf("read %s: %w", markerName, err)
	}
	if err := s.listen(ctx, s.Port); err != nil {
		return nil, fmt.Errorf("its sample sites need port %d; is it running already? %w", s.Port, err)
	}
	return s, nil
}

func (s *Sample) create(ctx context.Context) error {
	if err := os.MkdirAll(s.dir, 0o750); err != nil {
		return err
	}
	for _, name := range []string{"postgres", "files"} {
		if _, err := os.Stat(filepath.Join(s.dir, name)); err == nil {
			return errors.New("the folder holds a real archive; name another with --data")
		}
	}
	if s.listen(ctx, usualPort) != nil {
		if err := s.listen(ctx, 0); err != nil {
			return err
		}
	}
	s.Port, s.Password = s.Address().Port(), strings.ToLower(rand.Text()[:12])
	if err := s.save(); err != nil {
		return errors.Join(err, s.Sites.Close())
	}
	return nil
}

func (s *Sample) listen(ctx context.Context, port uint16) (err error) {
	s.Sites, err = new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
	return err
}

func (s *Sample) save() error {
	encoded, err := json.Marshal(s.marker)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.dir, markerName), encoded, 0o600)
}

// Address is where the sample sites are served.
func (s *Sample) Address() netip.AddrPort {
	return netip.MustParseAddrPort(s.Sites.Addr().String())
}

// url is the address of a sample site's home page.
func (s *Sample) url(site string) string {
	return fmt.Sprintf("http://%s.localhost:%d/", site, s.Port)
}
