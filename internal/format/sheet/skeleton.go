package sheet

const (
	xmlDeclaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas        = "http://schemas.openxmlformats.org/"
	mainSchema     = schemas + "spreadsheetml/2006/main"
	relationSchema = schemas + "officeDocument/2006/relationships"
	partType       = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

const contentTypes = `<Types xmlns="` + schemas + `package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="` + partType + `sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="` + partType + `styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + partType + `worksheet+xml"/>
</Types>`

const packageRelations = `<Relationships xmlns="` + schemas + `package/2006/relationships">
<Relationship Id="rId1" Type="` + relationSchema + `/officeDocument" Target="xl/workbook.xml"/>
</Relationships>`

const workbookRelations = `<Relationships xmlns="` + schemas + `package/2006/relationships">
<Relationship Id="rId1" Type="` + relationSchema + `/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="` + relationSchema + `/styles" Target="styles.xml"/>
</Relationships>`

const workbookPart = `<workbook xmlns="` + mainSchema + `" xmlns:r="` + relationSchema + `">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets>
</workbook>`

// The places of the styles in cellXfs. All three have the number format for text.
const (
	textStyle    = "1"
	headingStyle = "2"
	quotedStyle  = "3"
)

const stylesPart = `<styleSheet xmlns="` + mainSchema + `">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"
 quotePrefix="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`

const sheetStart = `<worksheet xmlns="` + mainSchema + `">
<sheetViews><sheetView tabSelected="1" workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>`

const sheetEnd = `</sheetData></worksheet>`

type fixedPart struct{ name, content string }

// skeleton is a workbook's parts. The last is the sheet, up to its first row.
func skeleton(columns string) []fixedPart {
	if columns != "" {
		columns = "<cols>" + columns + "</cols>"
	}
	return []fixedPart{
		{"[Content_Types].xml", contentTypes},
		{"_rels/.rels", packageRelations},
		{"xl/workbook.xml", workbookPart},
		{"xl/_rels/workbook.xml.rels", workbookRelations},
		{"xl/styles.xml", stylesPart},
		{"xl/worksheets/sheet1.xml", sheetStart + columns + "<sheetData>"},
	}
}
