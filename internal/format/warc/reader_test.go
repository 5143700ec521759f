package warc_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

type readRecord struct {
	kind, target, block string
	offset, length      int64
}

// readRecords reads to the end, whatever errors it meets.
func readRecords(content io.Reader, offset int64) (records []readRecord, problems []error) {
	reader := warc.NewReader(content, "test.warc", offset)
	for {
		record, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return records, problems
		}
		if err == nil {
			block, _ := io.ReadAll(record.Block)
			read := readRecord{record.Type(), record.Target(), string(block), record.Offset, 0}
			read.length, err = reader.Finish()
			records = append(records, read)
		}
		if err != nil {
			problems = append(problems, err)
		}
	}
}

func TestEveryRecordCanBeOpenedAgainByItsOffsetAndLength(t *testing.T) {
	t.Parallel()
	part := rapid.SampledFrom([]string{
		"a", "\r\n", "\x1f\x8b", "WARC/1.1\r\n", strings.Repeat("long", 10_000),
	})
	rapid.Check(t, func(t *rapid.T) {
		var blocks, texts []string
		for _, parts := range rapid.SliceOfN(rapid.SliceOfN(part, 0, 4), 1, 4).Draw(t, "blocks") {
			blocks = append(blocks, strings.Join(parts, ""))
			texts = append(texts, warctest.Record("resource", "urn:a", strings.Join(parts, "")))
		}
		file := strings.Join(texts, "")
		if rapid.Bool().Draw(t, "gzipped") {
			file = warctest.Gzip(texts...)
		}
		records, problems := readRecords(iotest.HalfReader(strings.NewReader(file)), 0)
		require.Empty(t, problems)
		require.Len(t, records, len(blocks))
		for i, r := range records {
			require.Equal(t, blocks[i], r.block)
			alone, problems := readRecords(strings.NewReader(file[r.offset:][:r.length]), r.offset)
			require.Empty(t, problems)
			require.Equal(t, []readRecord{r}, alone)
		}
	})
}

func TestARCRecordsLookLikeWARCRecords(t *testing.T) {
	t.Parallel()
	texts := []string{
		"filedesc://a.arc 0.0.0.0 20080430204825 text/plain 9\n1 0 Test\n\n",
		"http://a.cz/a b 10.0.0.1 20080430204826 text/html; charset=x 2\nhi",
		"http://a.cz/v2 10.0.0.1 200804302048 text/html 200 - - 9 a.arc 3\nbye\n",
	}
	for _, file := range []string{strings.Join(texts, ""), warctest.Gzip(texts...)} {
		records, problems := readRecords(strings.NewReader(file), 0)
		require.Empty(t, problems)
		var got []string
		for _, r := range records {
			got = append(got, r.kind+" "+r.target+" "+r.block)
		}
		assert.Equal(t, []string{
			"warcinfo filedesc://a.arc 1 0 Test\n",
			"response http://a.cz/a%20b hi",
			"response http://a.cz/v2 bye",
		}, got)
	}
}

func TestUntidyHeadersAreRead(t *testing.T) {
	t.Parallel()
	file := "WARC/0.17\nwarc-type : resource\nstray line\nWARC-Target-URI: <http://a.cz/>\n" +
		"WARC-Date: 2024-05-01T12:00:00.5+02:00\nNote: one\n two\nContent-Length: 1\n\nx"
	record, err := warc.NewReader(strings.NewReader(file), "test.warc", 0).Next()
	require.NoError(t, err)
	date, err := record.Date()
	require.NoError(t, err)
	assert.Equal(t, "resource", record.Type())
	assert.Equal(t, "http://a.cz/", record.Target())
	assert.Equal(t, "one two", record.Header.Get("Note"))
	assert.Equal(t, "2024-05-01 10:00:00.5 +0000 UTC", date.String())
}

func TestARecordIsGivenBeforeItsBlockIsRead(t *testing.T) {
	t.Parallel()
	file := strings.NewReader(warctest.Record("resource", "urn:a", strings.Repeat("x", 1<<20)))
	record, err := warc.NewReader(file, "test.warc", 0).Next()
	require.NoError(t, err)
	assert.EqualValues(t, 1<<20, record.Unread())
	assert.Greater(t, file.Len(), 900<<10)
}

func FuzzReader(f *testing.F) {
	page := warctest.Page("http://a.cz/", "hello")
	f.Add(page + page)
	f.Add(warctest.Gzip(page, page+page))
	f.Add("filedesc://a 0 20080430204825 a/b 1\n\nhttp://a.cz/ 0 20080430204825 a/b 2\nhi\n")
	f.Fuzz(func(t *testing.T, file string) {
		records, problems := readRecords(strings.NewReader(file), 0)
		for _, r := range records {
			require.GreaterOrEqual(t, min(r.offset, r.length), int64(0))
			require.LessOrEqual(t, r.offset+r.length, int64(len(file)))
		}
		for _, problem := range problems {
			require.ErrorContains(t, problem, "test.warc")
		}
	})
}
