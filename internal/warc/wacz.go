package warc

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// ErrEmptyWACZ is the error for a ZIP file that holds no archive file.
var ErrEmptyWACZ = errors.New("a ZIP file, but with no files under archive/")

// Walk calls visit for the file at path or, if that is a WACZ, for each archive
// file in it, under a name such as "site.wacz/archive/data.warc.gz". It stops at
// the first error. Nothing is unpacked to disk.
func Walk(path string, visit func(name string, content io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if content := bufio.NewReaderSize(file, bufferSize); !hasPrefix(content, "PK\x03\x04") {
		return visit(path, content)
	}
	entries, err := archiveEntries(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for _, entry := range entries {
		if err := visitEntry(path+"/"+entry.Name, entry, visit); err != nil {
			return err
		}
	}
	return nil
}

func archiveEntries(file *os.File) ([]*zip.File, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	wacz, err := zip.NewReader(file, info.Size())
	if err != nil {
		return nil, err
	}
	var entries []*zip.File
	for _, entry := range wacz.File {
		if strings.HasPrefix(entry.Name, "archive/") && !entry.FileInfo().IsDir() {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return nil, ErrEmptyWACZ
	}
	return entries, nil
}

func visitEntry(name string, entry *zip.File, visit func(string, io.Reader) error) error {
	content, err := entry.Open()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer content.Close()
	return visit(name, content)
}
