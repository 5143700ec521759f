package sheet_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

func TestColumnsAreFoundByWhatTheyHold(t *testing.T) {
	t.Parallel()
	for file, want := range map[string][]row{
		"a.cz,A\nb.cz/y,B\n":                    {{1, "a.cz", "A"}, {2, "b.cz/y", "B"}},
		"Obec\thttps://a.cz/":                   {{1, "https://a.cz/", "Obec"}},
		"1;a.cz;A;x\n2;b.cz;B;y\n":              {{1, "a.cz", "A"}, {2, "b.cz", "B"}},
		"a.cz;A\nb.cz\nc.cz\n":                  {{1, "a.cz", "A"}, {2, "b.cz", ""}, {3, "c.cz", ""}},
		"a.cz;Název\nb.cz;URL\n":                {{1, "a.cz", "Název"}, {2, "b.cz", "URL"}},
		"Seznam.cz;https://seznam.cz\n":         {{1, "https://seznam.cz", "Seznam.cz"}},
		"a.cz;list.csv;1.2.2024\n":              {{1, "a.cz", "list.csv"}},
		"Podzim\nOdkaz;Popis\na.cz;A\n":         {{3, "a.cz", "A"}},
		"Odkaz,Počet\na.cz/x,1\nb.cz/y,2\n":     {{2, "a.cz/x", ""}, {3, "b.cz/y", ""}},
		"a.cz;A\nb.cz;B;http://c.cz\n":          {{1, "a.cz", "A"}, {2, "b.cz", "B"}},
		"url,dc.subject\na.cz,\n":               {{2, "a.cz", ""}},
		"Homepage URL\na.cz\n":                  {{2, "a.cz", ""}},
		"link,title\na.cz,A\n":                  {{2, "a.cz", "A"}},
		"Zdroj;Odkaz;title\nb.cz;a.cz;A\n":      {{2, "a.cz", "A"}},
		"Adresa webu;url\nb.cz;a.cz\n":          {{2, "a.cz", ""}},
		"url;Adresa webu\nObec;a.cz\n":          {{2, "a.cz", ""}},
		"url;název;title\na.cz;B;A\n":           {{2, "a.cz", "A"}},
		"Seeds, autumn\na.cz\n":                 {{1, "Seeds, autumn", ""}, {2, "a.cz", ""}},
		"not a url\na.cz\n":                     {{1, "not a url", ""}, {2, "a.cz", ""}},
		"```csv\nurl,title\na.cz,A\n```\n":      {{3, "a.cz", "A"}},
		"```\na.cz\n```":                        {{2, "a.cz", ""}},
		`=HYPERLINK("http://a.cz/x","Obec")`:    {{1, "http://a.cz/x", ""}},
		`=HYPERLINK("http://a.cz/","a.cz"),A`:   {{1, "a.cz", "A"}},
		`a.cz;"=HYPERLINK(""http://b"";""B"")"`: {{1, "a.cz", "B"}},
	} {
		assert.Equal(t, want, read(t, file), file)
	}
}

func TestAChoiceOverridesWhatWasFound(t *testing.T) {
	t.Parallel()
	type mapping = map[string]int
	for _, c := range []struct {
		file   string
		choice sheet.Choice
		want   []row
	}{
		{"url,title\nA,a.cz\n", sheet.Choice{Mapping: mapping{"url": 1}}, []row{{2, "a.cz", ""}}},
		{"a.cz;b.cz\n", sheet.Choice{Mapping: mapping{"url": 1}}, []row{{1, "b.cz", ""}}},
		{"x;y\na.cz;A\n", sheet.Choice{HeaderRow: new(0)}, []row{{1, "x", "y"}, {2, "a.cz", "A"}}},
		{"b.cz;B\nurl;title\na.cz;A\n", sheet.Choice{HeaderRow: new(2)}, []row{{3, "a.cz", "A"}}},
		{"Podzim\na.cz\n", sheet.Choice{HeaderRow: new(1)}, []row{{2, "a.cz", ""}}},
		{"url\na.cz\n", sheet.Choice{HeaderRow: new(0)}, []row{{1, "url", ""}, {2, "a.cz", ""}}},
		{
			"a.cz/x,1\nb.cz/y,2\n",
			sheet.Choice{Mapping: mapping{"url": 0}},
			[]row{{1, "a.cz/x,1", ""}, {2, "b.cz/y,2", ""}},
		},
		{
			"a.cz/x,1\nb.cz/y,2\n",
			sheet.Choice{Mapping: mapping{"url": 0, "title": 1}},
			[]row{{1, "a.cz/x", "1"}, {2, "b.cz/y", "2"}},
		},
	} {
		got, err := readAs(strings.NewReader(c.file), c.choice)
		require.NoError(t, err, c.file)
		assert.Equal(t, c.want, got, c.file)
	}
}

func TestInspectGivesALayoutWithARefusal(t *testing.T) {
	t.Parallel()
	const file = "Weby\nStarý;;Nový\na.cz;;b.cz\nc.cz;note;d.cz\n"
	layout, err := sheet.Inspect(strings.NewReader(file), columns, sheet.Choice{})
	assert.Equal(t, &sheet.Error{Cause: sheet.CauseSeveralAddresses, Detail: "Starý, Nový"}, err)
	assert.Equal(t, sheet.Layout{
		HeaderRow: 2, Headings: []string{"Starý", "", "Nový"},
		Samples: []string{"a.cz", "note", "b.cz"}, Mapping: map[string]int{"url": 0},
	}, layout)

	_, err = sheet.Inspect(strings.NewReader(file), columns, sheet.Choice{HeaderRow: new(9)})
	assert.Equal(t, &sheet.Error{Cause: sheet.CauseNoSuchHeader, Detail: "9"}, err)
}

func TestARowHasACellForEachHeading(t *testing.T) {
	t.Parallel()
	reader, err := sheet.Open(strings.NewReader("x,url,y,\n1, a.cz\n"), columns)
	require.NoError(t, err)
	defer reader.Close()
	first, err := reader.Next()
	require.NoError(t, err)
	assert.Equal(t, []string{"x", "url", "y"}, reader.Layout().Headings)
	assert.Equal(t, []string{"1", "a.cz", ""}, first.Cells())
}

func TestTheTwoCentralEuropeanEncodingsAreToldApart(t *testing.T) {
	t.Parallel()
	for table, titles := range map[*charmap.Charmap][]string{
		charmap.ISO8859_2:   {"Naše obec", "Alžběta", "Síť", "Škola", "Žatec", "ÚŘAD ŽATEC", "Kůň"},
		charmap.Windows1250: {"Naše obec", "Veľký Meder", "© Obec", "«Obec»", "Łąka", "Acme® web"},
	} {
		for _, title := range titles {
			file := encode(t, table, "url,title\na.cz,"+title+"\n")
			assert.Equal(t, title, read(t, file)[0].title)
		}
	}
}

func TestTooManyRowsAreRefusedAtOnceWhereTheFileCanBeReadTwice(t *testing.T) {
	t.Parallel()
	file := "url\r\n" + strings.Repeat("a\r\n", sheet.MaxRows)
	onlySeeks := struct{ io.ReadSeeker }{strings.NewReader(file)}
	for _, r := range []io.Reader{strings.NewReader(file), onlySeeks} {
		_, err := sheet.Open(r, columns)
		assert.Equal(t, &sheet.Error{Cause: sheet.CauseTooManyRows, Detail: "5000000"}, err)
	}
}

func TestLineBreaksInsideCellsAreNotCountedAsRows(t *testing.T) {
	t.Parallel()
	tall := `a.cz,"x""` + strings.Repeat("\n", 1000) + "\"\n"
	file := "url,title\n" + strings.Repeat(tall, sheet.MaxRows/1000+1)
	_, err := sheet.Open(strings.NewReader(file), columns)
	require.NoError(t, err)
}

func TestATitleIsSetOffFromAListByAnEmptyRow(t *testing.T) {
	t.Parallel()
	for text, first := range map[string]int{"Obce\n\na.cz\nb.cz\n": 3, "Obce\na.cz\nb.cz\n": 1} {
		rows, err := sheet.Open(strings.NewReader(text), []sheet.Column{{Name: "url", Required: true}})
		require.NoError(t, err)
		row, err := rows.Next()
		require.NoError(t, err)
		assert.Equal(t, first, row.Number, text)
	}
}
