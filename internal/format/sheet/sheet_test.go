package sheet_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

var columns = []sheet.Column{
	{Name: "url", Aliases: []string{"adresa webu"}, Required: true},
	{Name: "title", Aliases: []string{"název"}, Title: true},
}

type row struct {
	number     int
	url, title string
}

func readAll(r io.Reader) ([]row, error) { return readAs(r, sheet.Choice{}) }

func readAs(r io.Reader, c sheet.Choice) (rows []row, err error) {
	reader, err := sheet.OpenAs(r, columns, c)
	for err == nil {
		var next sheet.Row
		if next, err = reader.Next(); err == nil {
			rows = append(rows, row{next.Number, next.Get("url"), next.Get("title")})
		}
	}
	if errors.Is(err, io.EOF) {
		return rows, nil
	}
	return rows, err
}

func read(t *testing.T, file string) []row {
	t.Helper()
	rows, err := readAll(strings.NewReader(file))
	require.NoError(t, err, "%.200q", file)
	return rows
}

func encode(t require.TestingT, as encoding.Encoding, text string) string {
	encoded, err := as.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestFilesAsPeopleSaveThemReadLikeACleanOne(t *testing.T) {
	t.Parallel()
	const clean = "url,title\na.cz,Žluťoučký kůň\n"
	for name, file := range map[string]string{
		"clean":           clean,
		"semicolons":      "url;title\r\na.cz;Žluťoučký kůň\r\n",
		"tabs and CR":     "url\ttitle\ra.cz\tŽluťoučký kůň",
		"doubled CR":      "url,title\r\r\na.cz,Žluťoučký kůň\r\r\n",
		"sep line":        "sep=|\nurl|title\na.cz|Žluťoučký kůň\n",
		"aliases":         "NAZEV;Adresa_webu:;x\nŽluťoučký kůň;a.cz\n",
		"spaces":          " URL , \"Název\" \n\u00a0a.cz , \"Žluťoučký kůň\" \n",
		"unnamed columns": ",url,title,\n,a.cz,Žluťoučký kůň,,\n",
		"numbered rows":   "#,url,title\n1,a.cz,Žluťoučký kůň\n",
		"two files":       clean + "\ufeffurl,title\n\x1a",
		"UTF-8 with BOM":  "\ufeff" + clean,
		"Windows-1250":    encode(t, charmap.Windows1250, clean),
		"ISO-8859-2":      encode(t, charmap.ISO8859_2, clean),
		"UTF-16":          encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"bare UTF-16":     encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), clean),
	} {
		assert.Equal(t, []row{{2, "a.cz", "Žluťoučký kůň"}}, read(t, file), name)
	}
}

func TestRowsAreNumberedAsASpreadsheetShowsThem(t *testing.T) {
	t.Parallel()
	file := `Seeds, autumn; "draft"

url;title
# an odd quote;"
a.cz;"Two
lines; ""quoted"""
;
#b.cz;Commented out
c.cz;"Best" of 12" records
`
	assert.Equal(t, []row{
		{5, "a.cz", "Two\nlines; \"quoted\""},
		{8, "c.cz", `"Best" of 12" records`},
	}, read(t, file))
}

func TestAPlainListKeepsSeparatorsInsideItsAddresses(t *testing.T) {
	t.Parallel()
	const list = "a.cz\nhttps://b.cz/x,1.html\n\n# later\nc.cz/#/y;z=1 \n\"d.cz/,\"\ne.cz;;\n"
	want := []row{
		{1, "a.cz", ""},
		{2, "https://b.cz/x,1.html", ""},
		{5, "c.cz/#/y;z=1", ""},
		{6, "d.cz/,", ""},
		{7, "e.cz", ""},
	}
	assert.Equal(t, want, read(t, list))

	for i := range want {
		want[i].number++
	}
	assert.Equal(t, want, read(t, "URL\n"+list))
}

func TestWindows1250IsRecognisedWhereverItFirstShows(t *testing.T) {
	t.Parallel()
	late := "url,title\n" + strings.Repeat("a.cz,plain\n", 20_000) + "b.cz,Příliš\n"
	assert.Equal(t, "Příliš", read(t, encode(t, charmap.Windows1250, late))[20_000].title)

	// The first of these is valid UTF-8 by chance.
	rows := read(t, encode(t, charmap.Windows1250, "url,title\na.cz,VÝŠKA\nb.sk,PAMÄŤ NÁRODA\n"))
	assert.Equal(t, []row{{2, "a.cz", "VÝŠKA"}, {3, "b.sk", "PAMÄŤ NÁRODA"}}, rows)
}

func TestAHeaderAloneHasNoRows(t *testing.T) {
	t.Parallel()
	assert.Empty(t, read(t, "url,title\n"))
}
