package sheet_test

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

var everyFormat = []sheet.WriteOptions{
	{Format: sheet.CSV}, {Format: sheet.CSV, Semicolons: true}, {Format: sheet.XLSX},
}

func written(t require.TestingT, o sheet.WriteOptions, headings []string, rows ...[]string) string {
	var file strings.Builder
	writer, err := sheet.NewWriter(&file, headings, o)
	require.NoError(t, err)
	for _, cells := range rows {
		require.NoError(t, writer.Write(cells))
	}
	require.NoError(t, writer.Close())
	return file.String()
}

func cellsOf(t require.TestingT, file string) (rows [][]string) {
	reader, err := sheet.Open(strings.NewReader(file), columns)
	require.NoError(t, err)
	for {
		next, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return rows
		}
		require.NoError(t, err)
		rows = append(rows, next.Cells())
	}
}

func TestAnExportImportsBackTheSame(t *testing.T) {
	t.Parallel()
	piece := rapid.OneOf(rapid.StringMatching(`[\pL\pP\pS]`), rapid.SampledFrom([]string{
		"'", `"`, "=", "+", "-", "@", "#", "# ", " ", "\t", "\n", "\r", "\r\n", ",", ";", "```",
		"url", "title", "a.cz", "\nhttps://b.cz,B", "\nhttps://b.cz;B", "_x0041_", "_x0041", "\x1b",
		"&amp;", "<", "]]>", `=HYPERLINK("http://c.cz","C")`, "007", "1e3", "sep=;", "\uffff",
	}))
	cell := rapid.Map(rapid.SliceOfN(piece, 0, 4), func(p []string) string {
		return strings.Join(p, "")
	})
	breaks := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	rapid.Check(t, func(t *rapid.T) {
		headings := rapid.SampledFrom([][]string{
			{"url"}, {"url", "title"}, {"title", "url"}, {"#", "url", "=x"},
		}).Draw(t, "headings")
		cells := rapid.OneOf(rapid.SliceOfN(cell, len(headings), len(headings)), rapid.Just(headings))
		rows := rapid.SliceOfN(cells, 0, 8).Draw(t, "rows")
		var want [][]string
		for _, cells := range rows {
			var trimmed []string
			for _, cell := range cells {
				trimmed = append(trimmed, strings.TrimSpace(breaks.Replace(cell)))
			}
			// A header that begins with # has quotes itself, so nothing tells its repeat from it.
			if strings.Join(trimmed, "") != "" && !slices.Equal(trimmed, []string{"#", "url", "=x"}) {
				want = append(want, trimmed)
			}
		}
		for _, options := range everyFormat {
			got := cellsOf(t, written(t, options, headings, rows...))
			got = slices.DeleteFunc(got, func(cells []string) bool {
				return slices.Equal(cells, []string{"#", "url", "=x"})
			})
			require.True(t, slices.EqualFunc(want, got, slices.Equal), "%v\n%q\n%q", options, want, got)
		}
	})
}

func TestACSVCellThatStartsLikeAFormulaIsGuarded(t *testing.T) {
	t.Parallel()
	file := written(t, sheet.WriteOptions{Semicolons: true}, []string{"url", "title"},
		[]string{"=1+1", " @a"}, []string{"'-1", "'t Hooft"}, []string{"a\r\n\"b\""})
	assert.Equal(t,
		"\ufeffurl;title\r\n'=1+1;' @a\r\n''-1;'t Hooft\r\n\"a\n\"\"b\"\"\";\r\n", file)
}

func TestWhatExcelCannotHoldIsRefused(t *testing.T) {
	t.Parallel()
	for cause, c := range map[sheet.Cause]struct {
		fit  int
		last string
	}{
		sheet.CauseSheetFull:   {sheet.MaxWorkbookRows - 1, "a"},
		sheet.CauseCellTooLong: {0, strings.Repeat("😀", sheet.MaxCellCharacters/2+1)},
	} {
		writer, err := sheet.NewWriter(io.Discard, nil, sheet.WriteOptions{Format: sheet.XLSX})
		for i := 0; i < c.fit && err == nil; i++ {
			err = writer.Write(nil)
		}
		require.NoError(t, err)
		var refusal *sheet.Error
		require.ErrorAs(t, writer.Write([]string{c.last}), &refusal)
		assert.Equal(t, cause, refusal.Cause)
		assert.ErrorIs(t, writer.Close(), refusal)
	}
}

func TestOnlyATableOfFiguresHasNumbersInItsWorkbook(t *testing.T) {
	t.Parallel()
	for numbers, want := range map[bool]int{true: 1, false: 0} {
		file := written(t, sheet.WriteOptions{Format: sheet.XLSX, Numbers: numbers},
			[]string{"url", "title"}, []string{"2024", "1e3"})
		workbook, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
		require.NoError(t, err)
		cells, err := fs.ReadFile(workbook, "xl/worksheets/sheet1.xml")
		require.NoError(t, err)
		assert.Equal(t, want, strings.Count(string(cells), "<v>"))
		assert.Equal(t, [][]string{{"2024", "1e3"}}, cellsOf(t, file))
	}
}
