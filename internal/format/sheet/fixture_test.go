package sheet_test

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/stretchr/testify/require"
)

// strict OOXML has other namespaces than the workbooks that a Writer makes.
const strict = "http://purl.oclc.org/ooxml/officeDocument/relationships/"

func zipped(t require.TestingT, parts map[string]string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return file.String()
}

// relations takes kinds and targets in turn, and numbers them from r0.
func relations(pairs ...string) string {
	list := "<Relationships>"
	for i := 0; i < len(pairs); i += 2 {
		list += fmt.Sprintf(`<Relationship Id="r%d" Type="%s" Target="%s"/>`,
			i/2, strict+pairs[i], pairs[i+1])
	}
	return list + "</Relationships>"
}

// workbook has the sheets A, B and a hidden C, all empty unless parts say otherwise.
func workbook(t require.TestingT, parts map[string]string) string {
	all := map[string]string{
		"_rels/.rels": relations("officeDocument", "xl/workbook.xml"),
		"xl/workbook.xml": `<workbook><sheets><sheet name="A" r:id="r0"/><sheet name="B" r:id="r1"/>
			<sheet name="C" state="hidden" r:id="r2"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": relations("worksheet", "a.xml", "worksheet", "/xl/b.xml",
			"worksheet", "c.xml", "sharedStrings", "strings.xml", "styles", "styles.xml"),
		"xl/a.xml": worksheet(""), "xl/b.xml": worksheet(""), "xl/c.xml": worksheet(""),
		"xl/styles.xml": `<styleSheet><numFmts>
			<numFmt numFmtId="164" formatCode="[$-405]d/\ m/\ yyyy;@"/>
			<numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/>
			<numFmt numFmtId="166" formatCode="00000000"/></numFmts>
			<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/>
			<xf numFmtId="166"/><xf numFmtId="20"/></cellXfs></styleSheet>`,
	}
	maps.Copy(all, parts)
	return zipped(t, all)
}

func worksheet(rows string, after ...string) string {
	return `<?xml version="1.0"?><worksheet><sheetData>` + rows + "</sheetData>" +
		strings.Join(after, "") + "</worksheet>"
}

func textCell(text string) string { return `<c t="inlineStr"><is><t>` + text + "</t></is></c>" }

func textRow(texts ...string) string {
	row := "<row>"
	for _, text := range texts {
		row += textCell(text)
	}
	return row + "</row>"
}
