package sheet_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

func refusalOf(t *testing.T, r io.Reader) sheet.Error {
	t.Helper()
	_, err := readAll(r)
	var refusal *sheet.Error
	require.ErrorAs(t, err, &refusal)
	return *refusal
}

func TestAFileThatCouldBeMisreadIsRefused(t *testing.T) {
	t.Parallel()
	const header = "url,title\n"
	for _, c := range []struct {
		file   string
		row    int
		cause  sheet.Cause
		detail string
	}{
		{"", 0, sheet.CauseEmpty, ""},
		{"\n# nothing\n", 0, sheet.CauseEmpty, ""},
		{"PK\x03\x04", 0, sheet.CauseDamaged, ""},
		{"<!DOCTYPE html>", 0, sheet.CauseNotText, ""},
		{"\x1f\x8b\x08\x00\xff", 1, sheet.CauseNotText, ""},
		{header + "a.cz,kůň\nb.cz,k\xf9\xf2\n", 2, sheet.CauseEncoding, ""},
		{"\ufeff" + header + "a.cz,k\xf9\xf2\n", 2, sheet.CauseEncoding, ""},
		{"owner,title\nJan,A\n", 1, sheet.CauseMissingColumn, "url"},
		{"Jan,A\nEva,B\n", 0, sheet.CauseMissingColumn, "url"},
		{"a.cz/x,1\nb.cz/y,2\n", 1, sheet.CauseListOrTable, "a.cz/x,1"},
		{"a.cz;A;b.cz\nc.cz;C;d.cz\n", 0, sheet.CauseSeveralAddresses, "A, C"},
		{"Starý;Nový\na.cz;b.cz\n", 0, sheet.CauseSeveralAddresses, "Starý, Nový"},
		{"a.cz,A\nb.cz,B\nc.cz,Salt, pepper\n", 3, sheet.CauseExtraCells, "pepper"},
		{"url,URL\n", 1, sheet.CauseDuplicateColumn, "url"},
		{"https://a.cz,A\n" + header, 1, sheet.CauseDataAboveHeader, "https://a.cz"},
		{header + "a.cz,\"A\nb.cz,B\n", 2, sheet.CauseUnclosedQuote, ""},
		{header + "a.cz,\"A\nb.cz,\"B\"\n", 2, sheet.CauseUnclosedQuote, ""},
		{header + "a.cz,\"A\nhttps://b.cz,12\"\n", 2, sheet.CauseUnclosedQuote, ""},
		{"a.cz\n\"b.cz\nc.cz\n", 2, sheet.CauseUnclosedQuote, ""},
		{header + "a.cz,Salt, pepper\n", 2, sheet.CauseExtraCells, "pepper"},
		{"b.cz\nc.cz\nhttps://a.cz/,Obec\n", 3, sheet.CauseExtraCells, "Obec"},
		{"title,url\n#topic,a.cz\n", 2, sheet.CauseCommentOrRow, "#topic"},
		{header + strings.Repeat("x", sheet.MaxRowBytes+1), 2, sheet.CauseRowTooLong, "1"},
	} {
		want := sheet.Error{Row: c.row, Cause: c.cause, Detail: c.detail}
		assert.Equal(t, want, refusalOf(t, strings.NewReader(c.file)), "%.80q", c.file)
	}
}

func TestAFileOfKnownSizeOverTheLimitIsRefusedUnread(t *testing.T) {
	t.Parallel()
	huge := io.NewSectionReader(strings.NewReader(""), 0, sheet.MaxBytes+1)
	assert.Equal(t, sheet.CauseTooLarge, refusalOf(t, huge).Cause)
}

func TestTooManyRowsAreRefused(t *testing.T) {
	t.Parallel()
	file := "url\n" + strings.Repeat("\n", sheet.MaxRows)
	assert.Equal(t, sheet.CauseTooManyRows, refusalOf(t, strings.NewReader(file)).Cause)
}

func TestAFailedReadYieldsNoCutRow(t *testing.T) {
	t.Parallel()
	start := strings.NewReader(strings.Repeat("example.cz\n", 50_000) + "exam")
	rows, err := readAll(io.MultiReader(start, iotest.ErrReader(io.ErrUnexpectedEOF)))
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.Equal(t, "example.cz", rows[len(rows)-1].url)
}

func TestEveryCauseIsExplained(t *testing.T) {
	t.Parallel()
	for _, cause := range sheet.Causes() {
		assert.NotEqual(t, string(cause), (&sheet.Error{Cause: cause}).Error())
	}
}
