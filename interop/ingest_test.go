//go:build interop

package interop

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/archive/ingest"
)

var sampleRow = regexp.MustCompile("(?m)^\\| `([^`]+)` \\|(?:[^|]+\\|){3} (\\d+|–) \\|")

func TestEverySampleFileIsIngestedWithItsCapturesAndEachOpens(t *testing.T) {
	t.Parallel()
	sources, err := os.ReadFile(sampleArchive(t, "SOURCES.md"))
	require.NoError(t, err)
	rows := sampleRow.FindAllStringSubmatch(string(sources), -1)
	require.GreaterOrEqual(t, len(rows), 30)
	e := apptest.New(t)
	for _, row := range rows {
		name, captures := row[1], row[2]
		in, err := e.Ingests.Take(t.Context(), e.Admin, sampleArchive(t, name), ingest.Options{})
		require.NoError(t, err, name)
		_, damaged := damagedSamples[name]
		if name == "missing-http.warc.gz" { // Its one response is empty, and so is reported.
			damaged, captures = true, "0"
		}
		assert.Equal(t, damaged, in.File.Problems > 0 || in.State == ingest.Refused, name)
		if captures != "–" {
			assert.Equal(t, captures, fmt.Sprint(in.File.Captures), name)
		}
	}
	require.NoError(t, e.Archive.EachFile(t.Context(), 0, func(f archive.File) error {
		captures, err := e.Archive.OfFile(t.Context(), f.ID)
		for _, c := range captures {
			document, err := e.Archive.Open(t.Context(), c)
			if assert.NoError(t, err, f.Name) {
				_, err = io.Copy(io.Discard, document.Body)
				assert.NoError(t, errors.Join(err, document.Body.Close()), "%s in %s", c.URL, f.Name)
			}
		}
		return err
	}))
	check, err := e.Fixity.Verify(t.Context(), e.Admin, func(fixity.Check) {})
	require.NoError(t, err)
	assert.Zero(t, check.Faults)
}

// Each expected line must be one of ours, in the fields that pywb and cdxj-indexer share.
func TestIndexGivesTheExpectedLines(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(sampleArchive(t, "expected/*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		expected, err := os.ReadFile(file)
		require.NoError(t, err)
		name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), ".pywb")
		ours, _, _ := ourIndex(t, sampleArchive(t, name))
		assert.ElementsMatch(t, sharedFields(t, string(expected)), sharedFields(t, ours), name)
	}
}

func sharedFields(t *testing.T, index string) (lines []string) {
	for line := range strings.Lines(index) {
		var e struct{ URL, Digest, Length, Offset string }
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "CDX" {
			continue
		}
		if words[2][0] == '{' {
			require.NoError(t, json.Unmarshal([]byte(strings.SplitN(line, " ", 3)[2]), &e))
		} else {
			e.URL, e.Digest, e.Length, e.Offset = words[2], words[5], words[8], words[9]
		}
		e.Digest = strings.TrimPrefix(e.Digest, "sha1:")
		lines = append(lines, fmt.Sprint(words[:2], e))
	}
	return lines
}
