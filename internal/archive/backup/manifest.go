package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// format changes when an older release could not restore what this one writes.
const format = 1

const (
	manifestFile = "manifest.json"
	dumpFile     = "database.dump"
	listFile     = "files.jsonl"
	keyFile      = "secrets.key"
)

type manifest struct {
	TakenAt time.Time       `json:"taken_at"`
	Schema  postgres.Schema `json:"schema"`
	// Dumper is the major version of pg_dump.
	Dumper int    `json:"pg_dump"`
	Known  Amount `json:"known"`
	// Parts are the other files of the backup's own folder, by name.
	Parts map[string]part `json:"parts"`
}

type part struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// envelope lets a manifest's format be read before its content, and vouches for that.
type envelope struct {
	Format  int             `json:"format"`
	SHA256  string          `json:"sha256"`
	Content json.RawMessage `json:"content"`
}

func (e envelope) sum() string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, e.Content) // What is not JSON has no right sum either.
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

func readManifest(dir string) (m manifest, err error) {
	path := filepath.Join(dir, manifestFile)
	defer fault.Wrap(&err, "read %s", path)
	text, err := os.ReadFile(path)
	if err != nil {
		return m, err
	}
	var e envelope
	switch err := json.Unmarshal(text, &e); {
	case e.Format > format:
		return m, fmt.Errorf("it has format %d, and this waadmin reads %d: upgrade waadmin",
			e.Format, format)
	case err != nil || e.Format < 1 || e.SHA256 != e.sum():
		return m, errors.New("it is damaged")
	}
	err = json.Unmarshal(e.Content, &m)
	return m, err
}

// write measures the parts that lie in the folder, and puts the manifest beside them.
func (m manifest) write(ctx context.Context, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	m.Parts = map[string]part{}
	for _, entry := range entries {
		sum, err := measure(ctx, filepath.Join(dir, entry.Name()), new(meter))
		if err != nil {
			return err
		}
		m.Parts[entry.Name()] = part{sum.Size, sum.SHA256}
	}
	e := envelope{Format: format}
	if e.Content, err = json.Marshal(m); err != nil {
		return err
	}
	e.SHA256 = e.sum()
	return writeFile(filepath.Join(dir, manifestFile), func(file *os.File) error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(e)
	})
}

func writeFile(path string, write func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Sync(), file.Close())
}

func measure(ctx context.Context, path string, m *meter) (store.Sum, error) {
	content, err := store.OpenPath(path, store.Span{})
	if err != nil {
		return store.Sum{}, err
	}
	defer content.Close()
	return store.Measure(ctx, filepath.Base(path), io.TeeReader(content, m))
}

// match fails unless the file at the path has the wanted content.
func match(ctx context.Context, path string, want store.Sum, m *meter) error {
	got, err := measure(ctx, path, m)
	if got.Name = want.Name; err == nil && got != want {
		return store.ErrChanged
	}
	return err
}
