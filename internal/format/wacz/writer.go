package wacz

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"path"
	"time"
)

// The entries of a package that readers look for.
const (
	ArchiveEntry = "archive/data.warc.gz"
	IndexEntry   = "indexes/index.cdx"
	PagesEntry   = "pages/pages.jsonl"
)

// Writer streams a package of version 1.1.1.
type Writer struct {
	zip      *zip.Writer
	at       time.Time
	manifest manifest
}

// NewWriter starts a package.
func NewWriter(w io.Writer, title string, at time.Time) *Writer {
	return &Writer{zip: zip.NewWriter(w), at: at, manifest: manifest{
		Profile: "data-package", Version: "1.1.1", Title: title, Software: "waadmin",
		Created: at.UTC().Format(time.RFC3339),
	}}
}

// Add adds an entry, and lists it in the manifest.
func (w *Writer) Add(name string, write func(io.Writer) error) error {
	entry, err := w.entry(name, write)
	w.manifest.Resources = append(w.manifest.Resources, entry)
	return err
}

// entry does not compress, since readers fetch ranges of the package.
func (w *Writer) entry(name string, write func(io.Writer) error) (resource, error) {
	entry, err := w.zip.CreateHeader(&zip.FileHeader{Name: name, Modified: w.at})
	if err != nil {
		return resource{}, err
	}
	var size byteCount
	sum := sha256.New()
	err = write(io.MultiWriter(entry, sum, &size))
	return resource{
		Name: path.Base(name), Path: name, Bytes: int64(size),
		Type: "file", // Validators would otherwise read the list of pages as a table.
		Hash: "sha256:" + hex.EncodeToString(sum.Sum(nil)),
	}, err
}

// Close adds the manifest and its digest, and ends the package.
func (w *Writer) Close() error {
	written, err := w.entry(manifestName, asJSON(w.manifest))
	if err == nil {
		_, err = w.entry(digestName, asJSON(resource{Path: written.Path, Hash: written.Hash}))
	}
	if err != nil {
		return err
	}
	return w.zip.Close()
}

func asJSON(value any) func(io.Writer) error {
	return func(w io.Writer) error { return json.NewEncoder(w).Encode(value) }
}

type byteCount int64

func (c *byteCount) Write(p []byte) (int, error) {
	*c += byteCount(len(p))
	return len(p), nil
}
