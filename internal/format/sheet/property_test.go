package sheet_test

import (
	"encoding/csv"
	"flag"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

// TestMain fixes the seed, so that a run can be repeated. The command line may set another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestWhatACSVWriterWritesIsReadBack(t *testing.T) {
	t.Parallel()
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1250,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		var file strings.Builder
		writer := csv.NewWriter(&file)
		writer.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		writer.UseCRLF = rapid.Bool().Draw(t, "crlf")
		table := [][]string{{"URL", "Název"}}
		var want []row
		for i := range rapid.IntRange(0, 8).Draw(t, "rows") {
			url := rapid.StringMatching(`[a-z]{1,5}\.cz/[a-z,;#]{0,5}`).Draw(t, "url")
			title := rapid.StringMatching(`[a-cěščřžů,;"#\t\n ]{0,12}`).Draw(t, "title")
			table = append(table, []string{url, title})
			want = append(want, row{i + 2, url, strings.TrimSpace(title)})
		}
		require.NoError(t, writer.WriteAll(table))
		saved := encode(t, rapid.SampledFrom(encodings).Draw(t, "encoding"), file.String())

		got, err := readAll(iotest.OneByteReader(strings.NewReader(saved)))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func FuzzAnyFileIsReadCleanlyOrRefused(f *testing.F) {
	f.Add("url,title\na.cz,\"A\n\"\"B\"\"\"\n")
	f.Add("sep=;\r\nTitle\r\n#;url\r\n1;k\xf9\xf2.cz\r\n")
	f.Add("\xff\xfea\x00.\x00c\x00z\x00")
	f.Add("# list\n\"a.cz\"\nb.cz/x,1\n")
	f.Add("```\n=HYPERLINK(\"a.cz\",\"A\");'=1\n")
	f.Fuzz(requireCleanOrRefused)
}

func requireCleanOrRefused(t *testing.T, file string) {
	rows, err := readAll(strings.NewReader(file))
	if err != nil {
		var refusal *sheet.Error
		require.ErrorAs(t, err, &refusal)
	}
	previous := 0
	for _, row := range rows {
		require.Greater(t, row.number, previous)
		previous = row.number
		require.True(t, utf8.ValidString(row.url+row.title))
		require.NotContains(t, row.url+row.title, "\x00")
	}
}
