package sheet_test

import (
	"archive/zip"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

func TestAWorkbookThatCannotBeReadSaysWhy(t *testing.T) {
	t.Parallel()
	const compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	with := func(sheet string) string { return workbook(t, map[string]string{"xl/a.xml": sheet}) }
	whole := with(withTitleCell(""))
	for i, c := range []struct {
		file  string
		cause sheet.Cause
	}{
		{compound, sheet.CauseOldWorkbook},
		{compound + encode(t, utf16, "EncryptedPackage"), sheet.CauseEncrypted},
		{zipped(t, map[string]string{"content.xml": ""}), sheet.CauseOpenDocument},
		{zipped(t, map[string]string{"seeds.csv": "a.cz"}), sheet.CauseWorkbook},
		{workbook(t, nil), sheet.CauseEmpty},
		{whole[:len(whole)/2], sheet.CauseDamaged},
		{with("<worksheet><sheetData>" + textRow("a.cz")), sheet.CauseDamaged},
		{with(withTitleCell(`<c t="s"><v>7</v></c>`)), sheet.CauseDamaged},
		{with(worksheet(`<row r="2"/><row r="1"/>`)), sheet.CauseDamaged},
		{with(withTitleCell(`<c><f>A1</f><v/></c>`)), sheet.CauseUncalculated},
		{with(withTitleCell(`<c r="XFD2"><v>1</v></c>`)), sheet.CauseTooManyColumns},
		{with(worksheet(`<row r="5000001"/>`)), sheet.CauseTooManyRows},
		{with(withTitleCell(textCell(strings.Repeat("x", sheet.MaxRowBytes)))), sheet.CauseRowTooLong},
	} {
		assert.Equal(t, c.cause, refusalOf(t, strings.NewReader(c.file)).Cause, i)
	}
}

func TestAWorkbookIsHeldToTheSizeThatItDeclares(t *testing.T) {
	t.Parallel()
	content := relations("officeDocument", "book.bin")
	for size, cause := range map[uint64]sheet.Cause{
		sheet.MaxUnpackedBytes + 1: sheet.CauseUnpacksTooLarge,
		10:                         sheet.CauseDamaged,
	} {
		var file strings.Builder
		archive := zip.NewWriter(&file)
		part, err := archive.CreateRaw(&zip.FileHeader{
			Name: "_rels/.rels", CompressedSize64: uint64(len(content)), UncompressedSize64: size,
		})
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
		require.NoError(t, archive.Close())
		assert.Equal(t, cause, refusalOf(t, strings.NewReader(file.String())).Cause)
	}
}

func TestASheetsRowsAreCountedWhateverItsDimensionSays(t *testing.T) {
	t.Parallel()
	rows := strings.Repeat("<row><c><v>1</v></c></row>", sheet.MaxRows+1)
	file := workbook(t, map[string]string{
		"xl/a.xml": `<worksheet><dimension ref="A1"/><sheetData>` + rows + "</sheetData></worksheet>",
	})
	_, err := sheet.Open(strings.NewReader(file), columns)
	assert.Equal(t, &sheet.Error{Cause: sheet.CauseTooManyRows, Detail: "5000000"}, err)
}

func FuzzAnySheetIsReadCleanlyOrRefused(f *testing.F) {
	f.Add(withTitleCell(`<c s="1"><v>45351</v></c>`), "")
	f.Add(worksheet(`<row r="2"><c r="B2" t="s"><v>0</v></c></row>`,
		`<hyperlink ref="A1:C3" r:id="r0" location="x"/>`), "<sst><si><t>_x0041_</t></si></sst>")
	f.Add(withTitleCell(`<c><f>HYPERLINK("a.cz")</f><![CDATA[x]]><!-- y --></c>`), "")
	f.Fuzz(func(t *testing.T, rows, shared string) {
		requireCleanOrRefused(t, workbook(t, map[string]string{
			"xl/a.xml": rows, "xl/strings.xml": shared,
			"xl/_rels/a.xml.rels": relations("hyperlink", "http://a.cz"),
		}))
	})
}
