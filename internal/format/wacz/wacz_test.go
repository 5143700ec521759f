package wacz_test

import (
	"archive/zip"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func section(file string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(file), 0, int64(len(file)))
}

func TestAWrittenPackagePassesItsCheckAndOpensByOffset(t *testing.T) {
	t.Parallel()
	var file strings.Builder
	w := wacz.NewWriter(&file, "A title", time.Unix(1e9, 0))
	require.NoError(t, w.Add(wacz.ArchiveEntry, func(w io.Writer) error {
		_, err := io.WriteString(w, "records")
		return err
	}))
	require.NoError(t, w.Close())
	require.NoError(t, wacz.Check(section(file.String())))
	var found []string
	require.NoError(t, wacz.Walk(section(file.String()), func(p wacz.Part) error {
		found = append(found, p.Label("a.wacz"), file.String()[p.Offset:][:len("records")])
		return nil
	}))
	assert.Equal(t, []string{"a.wacz/archive/data.warc.gz", "records"}, found)

	for _, change := range [][2]string{{"records", "recorbs"}, {"A title", "B title"}} {
		err := wacz.Check(section(strings.Replace(file.String(), change[0], change[1], 1)))
		assert.ErrorIs(t, err, wacz.ErrHash, change)
	}
}

func TestAPackageThatCannotBeTrustedIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	with := func(name, content string) map[string]string {
		return map[string]string{"archive/a.warc": "a", name: content}
	}
	listing := func(resource string) string {
		return warctest.ZIP(with("datapackage.json", `{"resources": [`+resource+`]}`))
	}
	sound := warctest.Package(with("pages/pages.jsonl", ""))
	for file, want := range map[string]error{
		sound:                 nil,
		sound[:len(sound)-30]: wacz.ErrBroken,
		listing(`{"path": "archive/a.warc", "hash": "0cc175b9c0f1b6a831c399e269772661"}`): nil,
		listing(
			`{"path": "archive/a.warc", "stats": {"hash": "00"}, "hashing": "sha256"}`,
		): wacz.ErrHash,
		listing(
			`{"path": "archive/a.warc", "hash": "crc:00"}`,
		): wacz.ErrUnlisted,
		listing(
			`{"path": "gone", "hash": "sha256:00"}`,
		): wacz.ErrAbsent,
		listing(""):  wacz.ErrUnlisted,
		listing("["): wacz.ErrNoManifest,
		warctest.ZIP(map[string]string{"a.txt": ""}):  wacz.ErrEmpty,
		warctest.Package(with("archive/../../x", "")): wacz.ErrEntryName,
		warctest.Package(with(`archive\..\..\x`, "")): wacz.ErrEntryName,
		warctest.Package(with("/etc/x", "")):          wacz.ErrEntryName,
		stating(1, 1<<40):                             wacz.ErrExpansion,
		stating(wacz.MaxEntries+1, 0):                 wacz.ErrEntries,
	} {
		assert.ErrorIs(t, wacz.Check(section(file)), want)
	}
}

// stating is a ZIP file whose entries claim a size, and hold nothing.
func stating(entries int, size uint64) string {
	var file strings.Builder
	w := zip.NewWriter(&file)
	for i := range entries {
		_, _ = w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint("archive/", i), UncompressedSize64: size})
	}
	_ = w.Close()
	return file.String()
}

func FuzzAPartLiesInsideItsPackage(f *testing.F) {
	page := warctest.Page("http://a.cz/", "a")
	f.Add(
		warctest.Package(
			map[string]string{"archive/a.warc": page, "archive/b.gz": warctest.Gzip(page)},
		),
	)
	f.Fuzz(func(t *testing.T, file string) {
		if wacz.Check(section(file)) != nil {
			return
		}
		require.NoError(t, wacz.Walk(section(file), func(p wacz.Part) error {
			require.LessOrEqual(t, p.Offset, int64(len(file)))
			require.True(t, p.Name == "" || filepath.IsLocal(p.Name), p.Name)
			return nil
		}))
	})
}
