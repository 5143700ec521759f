package wacz

import (
	"archive/zip"
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"strings"
)

const (
	manifestName = "datapackage.json"
	digestName   = "datapackage-digest.json"
	maxManifest  = 16 << 20
)

type manifest struct {
	Profile   string     `json:"profile"`
	Version   string     `json:"wacz_version,omitempty"`
	Title     string     `json:"title,omitempty"`
	Created   string     `json:"created,omitempty"`
	Software  string     `json:"software,omitempty"`
	Resources []resource `json:"resources"`
}

type resource struct {
	Name  string `json:"name,omitempty"`
	Path  string `json:"path"`
	Hash  string `json:"hash"`
	Type  string `json:"type,omitempty"`
	Bytes int64  `json:"bytes,omitempty"`
	// Version 1.0 states the hash here, and its algorithm apart.
	Stats   struct{ Hash string } `json:"stats,omitzero"`
	Hashing string                `json:"hashing,omitempty"`
}

// Check compares a package with the hashes in its manifest, and the manifest with
// its own. Any file that is no ZIP file passes.
func Check(file *io.SectionReader) error {
	if !isZIP(file) {
		return nil
	}
	list, err := openEntries(file)
	if err != nil {
		return err
	}
	entries := map[string]*zip.File{}
	for _, entry := range list {
		entries[entry.Name] = entry
	}
	listed, err := readManifest(entries)
	if err != nil {
		return err
	}
	for _, r := range listed {
		if entries[r.Path] == nil {
			return &EntryError{r.Path, ErrAbsent}
		}
		if err := r.check(entries[r.Path]); err != nil {
			return err
		}
		// An entry that is listed again is not hashed again, but missed.
		delete(entries, r.Path)
	}
	for _, entry := range list {
		if entries[entry.Name] != nil && isArchive(entry) {
			return &EntryError{entry.Name, ErrUnlisted}
		}
	}
	return nil
}

func readManifest(entries map[string]*zip.File) ([]resource, error) {
	var m manifest
	if err := readJSON(entries[manifestName], &m); err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoManifest, err)
	}
	if entries[digestName] == nil {
		return m.Resources, nil
	}
	var digest resource
	if err := readJSON(entries[digestName], &digest); err != nil {
		return nil, broken(digestName, err)
	}
	return m.Resources, digest.check(entries[manifestName])
}

func readJSON(entry *zip.File, into any) error {
	if entry == nil {
		return fs.ErrNotExist
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return json.NewDecoder(io.LimitReader(content, maxManifest)).Decode(into)
}

var algorithms = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New,
	"sha384": sha512.New384, "sha512": sha512.New,
}

func (r resource) check(entry *zip.File) error {
	stated := strings.ToLower(cmp.Or(r.Hash, r.Stats.Hash))
	name, want, named := strings.Cut(stated, ":")
	if !named { // A data package's default is MD5.
		name, want = cmp.Or(strings.ToLower(r.Hashing), "md5"), stated
	}
	algorithm := algorithms[strings.ReplaceAll(name, "-", "")]
	if algorithm == nil || want == "" {
		return &EntryError{entry.Name, ErrUnlisted}
	}
	content, err := entry.Open()
	if err != nil {
		return broken(entry.Name, err)
	}
	defer content.Close()
	sum := algorithm()
	if _, err := io.Copy(sum, content); err != nil && !errors.Is(err, zip.ErrChecksum) {
		return broken(entry.Name, err)
	}
	if hex.EncodeToString(sum.Sum(nil)) != want {
		return &EntryError{entry.Name, ErrHash}
	}
	return nil
}
