package warc_test

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestDamageIsReportedWithFileAndOffset(t *testing.T) {
	t.Parallel()
	sound := warctest.Record("resource", "urn:a", "hello")
	zipped := warctest.Gzip(sound)
	withLength := func(n string) string { return strings.Replace(sound, ": 5", ": "+n, 1) }
	flipped := []byte(zipped)
	flipped[len(flipped)-6] ^= 1
	huge := warctest.Record("resource", "urn:a", "", "Note: "+strings.Repeat("x", 1<<20))

	for name, test := range map[string]struct {
		first, rest string
		cause       error
		records     int
	}{
		"short length":      {sound, withLength("3") + sound, warc.ErrWrongLength, 3},
		"no length":         {sound, withLength("five") + sound, warc.ErrNoLength, 3},
		"cut in a block":    {sound, sound[:len(sound)-6], warc.ErrCutShort, 2},
		"cut in a header":   {sound, sound[:20], warc.ErrCutShort, 1},
		"huge header":       {sound, huge + sound, warc.ErrHeaderSize, 2},
		"cut in a member":   {zipped, zipped[:len(zipped)-3], warc.ErrCutShort, 2},
		"long length":       {zipped, warctest.Gzip(withLength("50"), sound), warc.ErrCutShort, 3},
		"foreign member":    {zipped, warctest.Gzip("text", sound), warc.ErrNoRecord, 2},
		"shared member":     {zipped, warctest.Gzip(sound+sound+sound, sound), warc.ErrSharedMember, 5},
		"flipped bit":       {zipped, string(flipped) + zipped, gzip.ErrChecksum, 3},
		"junk between":      {zipped, "some junk" + zipped, gzip.ErrHeader, 2},
		"swallowing length": {sound, withLength("150") + sound + sound, warc.ErrWrongLength, 4},
		"endless length":    {sound, withLength("9999") + sound, warc.ErrCutShort, 3},
		"cut and appended":  {sound, sound[:len(sound)-7] + sound, warc.ErrWrongLength, 3},
		"bomb": {
			zipped, warctest.Gzip(withLength("9000000000"), sound), warc.ErrExpansion, 2,
		},
		"spliced header": {
			sound, strings.Replace(
				sound, "urn:a", "urn:b", 1,
			)[:len(sound)-30] + sound, warc.ErrCutShort, 2,
		},
		"spoilt first byte":   {"", "X" + sound[1:] + sound, warc.ErrNoRecord, 1},
		"spoilt first member": {"", "X" + zipped[1:] + zipped, warc.ErrNoRecord, 1},
		"lost first sector":   {"", strings.Repeat("\x00", 512) + sound, warc.ErrNoRecord, 1},
		"segments": {
			sound,
			warctest.Record("resource", "urn:a", "he", "WARC-Segment-Number: 1"),
			warc.ErrSegmented,
			2,
		},
		"junk at the end": {zipped, "junk at the end", gzip.ErrHeader, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			records, problems := readRecords(strings.NewReader(test.first+test.rest), 0)
			assert.Len(t, records, test.records)
			require.Len(t, problems, 1)
			var damage *warc.DamageError
			require.ErrorAs(t, problems[0], &damage)
			assert.ErrorIs(t, damage, test.cause)
			assert.Equal(t, "test.warc", damage.File)
			assert.EqualValues(t, len(test.first), damage.Offset)
		})
	}
}

func TestAGzippedFileCutAnywhereInAMemberIsReported(t *testing.T) {
	t.Parallel()
	member := warctest.Gzip(warctest.Page("http://a.cz/", "hello"))
	for size := 1; size < len(member); size++ {
		_, problems := readRecords(strings.NewReader(member+member[:size]), 0)
		assert.NotEmpty(t, problems, "cut after %d bytes", size)
	}
}

func TestDamageToOneRecordCostsNoOther(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		zipped, hit := rapid.Bool().Draw(t, "gzipped"), rapid.IntRange(1, 3).Draw(t, "record")
		var file string
		var want []string
		for i := range 5 {
			target := fmt.Sprint("http://a.cz/", i)
			record := warctest.Page(target, strings.Repeat("some text ", 30))
			if zipped {
				record = warctest.Gzip(record)
			}
			if i == hit {
				at := rapid.IntRange(0, len(record)-1).Draw(t, "at")
				lost := rapid.IntRange(1, len(record)-at).Draw(t, "lost")
				record = record[:at] + strings.Repeat(
					"\x00", rapid.IntRange(0, 200).Draw(t, "zeros"),
				) + record[at+lost:]
			} else {
				want = append(want, target)
			}
			file += record
		}
		records, _ := readRecords(strings.NewReader(file), 0)
		var got []string
		for _, r := range records {
			got = append(got, r.target)
		}
		require.Subset(t, got, want)
	})
}

func TestAPageInAGzipMemberIsNeverSearchedForRecords(t *testing.T) {
	t.Parallel()
	hostile := warctest.Record("resource", "urn:a", "12345\n"+warctest.Page("http://forged.cz/", "x"))
	short := regexp.MustCompile(`Length: \d+\r\n\r\n1`).ReplaceAllString(
		hostile, "Length: 2\r\n\r\n1",
	)
	records, problems := readRecords(
		strings.NewReader(warctest.Gzip(warctest.Page("http://a.cz/", "a"), short)), 0)
	assert.Len(t, records, 2)
	assert.ErrorIs(t, errors.Join(problems...), warc.ErrWrongLength)
}

func TestOtherFilesAreNoArchives(t *testing.T) {
	t.Parallel()
	for _, file := range []string{
		"", "\n", "<html>", "a b c d e\n", warctest.Gzip("one", "two"), strings.Repeat("x", 2<<20),
	} {
		records, problems := readRecords(strings.NewReader(file), 0)
		assert.Empty(t, records)
		require.Len(t, problems, 1)
		assert.ErrorIs(t, problems[0], warc.ErrNotArchive)
	}
}

func TestAFailingDiskIsNotTakenForDamage(t *testing.T) {
	t.Parallel()
	failure := errors.New("input/output error")
	page := warctest.Page("http://a.cz/", "hello")
	for _, file := range []string{page + page, warctest.Gzip(page, page)} {
		for size := range len(file) {
			content := io.MultiReader(strings.NewReader(file[:size]), iotest.ErrReader(failure))
			_, problems := readRecords(content, 0)
			require.Len(t, problems, 1)
			require.ErrorIs(t, problems[0], failure)
			require.NotErrorAs(t, problems[0], new(*warc.DamageError))
		}
	}
}
