package sheet_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

func withTitleCell(cell string) string {
	return worksheet(textRow("url", "title") + "<row>" + textCell("a.cz") + cell + "</row>")
}

func TestCellsReadAsASpreadsheetShowsThem(t *testing.T) {
	t.Parallel()
	const shared = `<sst><si/><si><r><t>Ko</t></r><r><rPr><b/></rPr><t>ně</t></r>
		<rPh><t>no</t></rPh></si></sst>`
	for cell, want := range map[string]string{
		`<c t="s"><v>1</v></c>`:                      "Koně",
		`<x:c t = 's' x="a>b"><x:v>1</x:v></x:c>`:    "Koně",
		textCell("a_x000D_\nb _x005F_x0041_"):        "a\nb _x0041_",
		textCell("_xD83D__xDE00_ _x0000_"):           "😀 \ufffd",
		textCell("&lt;&#x17E;&amp;amp;"):             "<ž&amp;",
		textCell("a<!-- > --><![CDATA[<&amp;>]]>"):   "a<&amp;>",
		`<c><v>0.30000000000000004</v></c>`:          "0.3",
		`<c><v>1.5E+3</v></c>`:                       "1500",
		`<c t="b"><v>1</v></c>`:                      "TRUE",
		`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`:      "#DIV/0!",
		`<c t="str"><f>A1</f><v>url</v></c>`:         "url",
		`<c t="str"><f>""</f><v></v></c>`:            "",
		`<c><f>HYPERLINK("http://b.cz","B")</f></c>`: "B",
		`<c s="1"><v>45351</v></c>`:                  "2024-02-29",
		`<c s="2"><v>45351.75</v></c>`:               "2024-02-29",
		`<c s="1"><v>1</v></c>`:                      "1900-01-01",
		`<c t="d"><v>2024-02-29T00:00:00Z</v></c>`:   "2024-02-29",
		`<c s="3"><v>45351</v></c>`:                  "45351",
		`<c s="4"><v>23221</v></c>`:                  "00023221",
		`<c s="5"><v>0.5</v></c>`:                    "12:00:00",
		`<c r="C2"><f>A1</f></c><c r="XFD2" s="1"/>`: "",
	} {
		file := workbook(t, map[string]string{
			"xl/a.xml": withTitleCell(cell), "xl/strings.xml": shared,
		})
		assert.Equal(t, []row{{2, "a.cz", want}}, read(t, file), cell)
	}
}

func TestDatesMayCountFrom1904(t *testing.T) {
	t.Parallel()
	file := workbook(t, map[string]string{
		"xl/workbook.xml": `<workbook><workbookPr date1904="1"/><sheet name="A" r:id="r0"/></workbook>`,
		"xl/a.xml":        withTitleCell(`<c s="1"><v>43889</v></c>`),
	})
	assert.Equal(t, "2024-02-29", read(t, file)[0].title)
}

func TestAStreamedWorkbookKeepsItsRowNumbers(t *testing.T) {
	t.Parallel()
	rows := textRow("Autumn") + `<row r="3">` + textCell("URL") + "</row><row/>" + textRow("a.cz") +
		textRow("# later") + `<row r="90"><c t="e"><v>#N/A</v></c></row>`
	file := workbook(t, map[string]string{"xl/a.xml": worksheet(rows)})
	got, err := readAll(iotest.HalfReader(strings.NewReader(file)))
	require.NoError(t, err)
	assert.Equal(t, []row{{5, "a.cz", ""}, {90, "#N/A", ""}}, got)
}

func TestALinkYieldsItsTargetOnlyInTheAddressColumn(t *testing.T) {
	t.Parallel()
	rows := textRow("url", "title") + textRow("Obec", "A") + textRow("too", "B") +
		textRow("b.cz") + textRow("part") + textRow("c.cz") +
		`<row><c t="str"><f>HYPERLINK("http://d.cz",B1)</f><v>D</v></c></row>`
	file := workbook(t, map[string]string{
		"xl/a.xml": worksheet(rows, `<hyperlinks><hyperlink ref="A5" r:id="r1" location="top"/>
			<hyperlink ref="A2:B3" r:id="r0"/><hyperlink ref="A4" r:id="r1"/>
			<hyperlink ref="A6" r:id="r2"/><hyperlink ref="A1" location="B!A1"/></hyperlinks>`),
		"xl/_rels/a.xml.rels": relations("hyperlink", "https://a.cz/?x&amp;y",
			"hyperlink", "http://b.cz/", "hyperlink", "mailto:x@c.cz"),
	})
	assert.Equal(t, []row{
		{2, "https://a.cz/?x&y", "A"},
		{3, "https://a.cz/?x&y", "B"},
		{4, "b.cz", ""},
		{5, "http://b.cz/#top", ""},
		{6, "c.cz", ""},
		{7, "http://d.cz", ""},
	}, read(t, file))
}

func TestTheOnlyVisibleSheetWithAddressesIsTaken(t *testing.T) {
	t.Parallel()
	for _, other := range []string{"", textRow("Read me") + textRow("first"), textRow("url")} {
		file := workbook(t, map[string]string{
			"xl/a.xml": worksheet(other), "xl/b.xml": worksheet(textRow("b.cz", "B")),
			"xl/c.xml": worksheet(textRow("c.cz")),
		})
		assert.Equal(t, []row{{1, "b.cz", "B"}}, read(t, file), other)
	}
}

func TestOfSeveralSheetsWithAddressesOneMustBeChosen(t *testing.T) {
	t.Parallel()
	file := workbook(t, map[string]string{
		"xl/a.xml": worksheet(textRow("a.cz")), "xl/b.xml": worksheet(textRow("b.cz")),
	})
	layout, err := sheet.Inspect(strings.NewReader(file), columns, sheet.Choice{})
	assert.Equal(t, &sheet.Error{Cause: sheet.CauseSeveralSheets, Detail: "A, B"}, err)
	assert.Equal(t, []string{"A", "B"}, layout.Sheets)
	assert.Equal(t, []string{"a.cz"}, layout.Samples)

	rows, err := readAs(strings.NewReader(file), sheet.Choice{Sheet: "B"})
	require.NoError(t, err)
	assert.Equal(t, []row{{1, "b.cz", ""}}, rows)

	_, err = readAs(strings.NewReader(file), sheet.Choice{Sheet: "Z"})
	assert.Equal(t, &sheet.Error{Cause: sheet.CauseNoSuchSheet, Detail: "Z"}, err)
}

func TestSharedStringsBeyondWhatMemoryHoldsAreRead(t *testing.T) {
	t.Parallel()
	var shared, rows strings.Builder
	var want []row
	for i := range 100 {
		title := fmt.Sprint(i, strings.Repeat("x", 100_000))
		fmt.Fprintf(&shared, "<si><t>%s</t></si>", title)
		fmt.Fprintf(&rows, `<row>%s<c t="s"><v>%d</v></c></row>`, textCell("a.cz"), i)
		want = append(want, row{i + 1, "a.cz", title})
	}
	file := workbook(t, map[string]string{
		"xl/a.xml": worksheet(rows.String()), "xl/strings.xml": "<sst>" + shared.String() + "</sst>",
	})
	require.True(t, assert.ObjectsAreEqual(want, read(t, file)))
}
