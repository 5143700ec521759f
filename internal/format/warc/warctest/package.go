package warctest

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Package is a WACZ of these entries, with a manifest unless they hold one.
func Package(entries map[string]string) string {
	var listed []string
	for name, content := range entries {
		listed = append(
			listed,
			fmt.Sprintf(`{"path": %q, "hash": "sha256:%x"}`, name, sha256.Sum256([]byte(content))),
		)
	}
	slices.Sort(listed)
	all := map[string]string{"datapackage.json": `{"resources": [` + strings.Join(listed, ",") + `]}`}
	maps.Copy(all, entries)
	return ZIP(all)
}

// ZIP compresses each entry whose name does not end in ".gz".
func ZIP(entries map[string]string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasSuffix(name, ".gz") {
			header.Method = zip.Store
		}
		// Writing to a buffer cannot fail.
		entry, _ := archive.CreateHeader(header)
		_, _ = io.WriteString(entry, entries[name])
	}
	_ = archive.Close()
	return file.String()
}
