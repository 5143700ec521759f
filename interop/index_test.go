//go:build interop

package interop

import (
	"archive/zip"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// damagedSamples has what must be reported of each damaged sample file, and how
// many records must still be listed.
var damagedSamples = map[string]struct {
	report string
	lines  int
}{
	"bad.arc":                                     {"offset 0: the record states no valid length", 3},
	"example-bad-non-chunked.warc.gz":             {"offset 0: records share a gzip member", 2},
	"example-space-in-url.arc":                    {"offset 151: the record is cut short", 1},
	"example-trunc.warc":                          {"offset 1197: the record does not end", 1},
	"example.warc":                                {"offset 4061: the record does not end", 3},
	"invalid_example_1.wacz":                      {"no files under archive/", 0},
	"transfer_compression_none_truncated.warc.gz": {"offset 881: the record is cut short", 1},
}

func TestIndexPrintsWhatCdxjIndexerPrints(t *testing.T) {
	t.Parallel()
	var compared int
	for _, pattern := range []string{"*arc", "*arc.gz", "*.wacz"} {
		files, err := filepath.Glob(sampleArchive(t, pattern))
		require.NoError(t, err)
		for _, file := range files {
			if _, damaged := damagedSamples[filepath.Base(file)]; damaged {
				continue
			}
			compared++
			t.Run(filepath.Base(file), func(t *testing.T) {
				t.Parallel()
				stdout, stderr, err := ourIndex(t, file)
				require.NoError(t, err, stderr)
				assert.Equal(t, theirIndex(t, file), stdout)
			})
		}
	}
	require.NotZero(t, compared, "no sample files in %s", sampleArchive(t, ""))
}

func TestIndexReportsDamageAndListsWhatItCanRead(t *testing.T) {
	t.Parallel()
	for name, want := range damagedSamples {
		stdout, stderr, err := ourIndex(t, sampleArchive(t, name))
		assert.Error(t, err, name)
		assert.Contains(t, stderr, name)
		assert.Contains(t, stderr, want.report)
		assert.Equal(t, want.lines, strings.Count(stdout, "\n"), name)
	}
}

func sampleArchive(t *testing.T, name string) string {
	t.Helper()
	data := os.Getenv("WAADMIN_INTEROP_DATA")
	require.NotEmpty(t, data, "set WAADMIN_INTEROP_DATA to the folder that holds archives/")
	return filepath.Join(data, "archives", name)
}

func ourIndex(t *testing.T, file string) (stdout, stderr string, err error) {
	t.Helper()
	binary := os.Getenv("WAADMIN_INTEROP_BINARY")
	require.FileExists(t, binary, "set WAADMIN_INTEROP_BINARY to the built waadmin")
	var problems strings.Builder
	command := exec.CommandContext(t.Context(), binary, "index", file)
	command.Stderr = &problems
	out, err := command.Output()
	return string(out), problems.String(), err
}

var digestField = regexp.MustCompile(`"digest": "[^"]*"`)

// theirIndex is the output with --post-append, but for one fault of that flag:
// where a record states no digest, it hashes nothing instead of the payload.
// So digests are taken from a run without the flag.
func theirIndex(t *testing.T, file string) string {
	t.Helper()
	files := []string{file}
	if strings.HasSuffix(file, ".wacz") {
		files = unpackWACZ(t, file)
	}
	run := func(flags ...string) string {
		args := slices.Concat(flags, files)
		out, err := exec.CommandContext(t.Context(), "cdxj-indexer", args...).Output()
		require.NoError(t, err)
		return string(out)
	}
	digests := digestField.FindAllString(run(), -1)
	return digestField.ReplaceAllStringFunc(run("--post-append"), func(string) string {
		require.NotEmpty(t, digests)
		digest := digests[0]
		digests = digests[1:]
		return digest
	})
}

func unpackWACZ(t *testing.T, file string) (files []string) {
	t.Helper()
	wacz, err := zip.OpenReader(file)
	require.NoError(t, err)
	defer wacz.Close()
	for _, entry := range wacz.File {
		if path.Dir(entry.Name) != "archive" {
			continue
		}
		source, err := entry.Open()
		require.NoError(t, err)
		content, err := io.ReadAll(source)
		require.NoError(t, err)
		target := filepath.Join(t.TempDir(), path.Base(entry.Name))
		require.NoError(t, os.WriteFile(target, content, 0o600))
		files = append(files, target)
	}
	return files
}
