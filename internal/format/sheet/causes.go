package sheet

import (
	"maps"
	"slices"
)

// Cause is a stable name for the reason why a file is refused.
type Cause string

// The causes, with what an [Error]'s Detail holds where it is not empty.
const (
	CauseEmpty            Cause = "empty"
	CauseNotText          Cause = "not_text"
	CauseEncoding         Cause = "encoding"
	CauseMissingColumn    Cause = "missing_column"    // the column's name
	CauseDuplicateColumn  Cause = "duplicate_column"  // the column's name
	CauseSeveralAddresses Cause = "several_addresses" // the headings, or the columns' letters
	CauseListOrTable      Cause = "list_or_table"     // the row
	CauseNoSuchHeader     Cause = "no_such_header"    // the chosen row's number
	CauseDataAboveHeader  Cause = "data_above_header" // the cell
	CauseUnclosedQuote    Cause = "unclosed_quote"
	CauseExtraCells       Cause = "extra_cells"      // the first cell that has no column
	CauseCommentOrRow     Cause = "comment_or_row"   // the first cell
	CauseTornGroup        Cause = "torn_group"       // the group's name; only from an import
	CauseTooLarge         Cause = "too_large"        // the limit, in megabytes
	CauseTooManyRows      Cause = "too_many_rows"    // the limit
	CauseTooManyColumns   Cause = "too_many_columns" // the limit
	CauseRowTooLong       Cause = "row_too_long"     // the limit, in megabytes

	CauseWorkbook        Cause = "workbook"
	CauseOldWorkbook     Cause = "old_workbook"
	CauseOpenDocument    Cause = "open_document"
	CauseEncrypted       Cause = "encrypted"
	CauseDamaged         Cause = "damaged"
	CauseUnpacksTooLarge Cause = "unpacks_too_large" // the limit, in megabytes
	CauseTooComplex      Cause = "too_complex"
	CauseSeveralSheets   Cause = "several_sheets" // their names
	CauseNoSuchSheet     Cause = "no_such_sheet"  // the chosen name
	CauseUncalculated    Cause = "uncalculated"   // the cell's place, such as B7

	// These come from XML that is converted to a table, and hold the line.
	CauseXMLMalformed     Cause = "xml_malformed"
	CauseXMLEntities      Cause = "xml_entities"
	CauseXMLTooDeep       Cause = "xml_too_deep"
	CauseXMLRecordTooLong Cause = "xml_record_too_long"
	CauseXMLEncoding      Cause = "xml_encoding"
	CauseXMLNoRecords     Cause = "xml_no_records"

	CauseSheetFull   Cause = "sheet_full"    // the limit; only from a Writer
	CauseCellTooLong Cause = "cell_too_long" // the limit; only from a Writer
)

var explanations = map[Cause]string{
	CauseEmpty:            "the file is empty",
	CauseNotText:          "the file is not a table: save it as XLSX or CSV",
	CauseEncoding:         "the encoding is mixed, damaged or unknown: save the file as UTF-8",
	CauseMissingColumn:    `no column is headed "%s"`,
	CauseDuplicateColumn:  `two columns stand for "%s": rename or remove one`,
	CauseSeveralAddresses: "several columns hold addresses (%s): name one in a header",
	CauseListOrTable:      `"%s" may be one address or several cells: add a header`,
	CauseNoSuchHeader:     "row %s cannot be the header: it is empty or too far down",
	CauseDataAboveHeader:  `"%s" stands above the header: move the header to the top`,
	CauseUnclosedQuote:    `a quotation mark is not closed (write one inside a quoted cell as "")`,
	CauseExtraCells: `"%s" has no column: add a header for it, ` +
		"or put quotes round a cell that holds a separator",
	CauseCommentOrRow: `"%s" may begin a comment or a row: put a space after the # ` +
		"for a comment; for a row put quotes round the cell, or in a workbook ' before it",
	CauseTornGroup: `this row of "%s" cannot be read, and earlier ones must not come without it: ` +
		"mend it, or remove them all",
	CauseTooLarge:       "the file is larger than %s MB: split it",
	CauseTooManyRows:    "the file has more than %s rows: split it",
	CauseTooManyColumns: "the file has more than %s columns",
	CauseRowTooLong:     "the row is longer than %s MB",

	CauseWorkbook:        "the archive is not an XLSX workbook: unpack it, or save as XLSX or CSV",
	CauseOldWorkbook:     "the file is in an old Office format: save it as XLSX or CSV",
	CauseOpenDocument:    "the file is an OpenDocument: save it as XLSX or CSV",
	CauseEncrypted:       "the workbook has a password: save a copy without one",
	CauseDamaged:         "the workbook is damaged or incomplete: open it and save it again",
	CauseUnpacksTooLarge: "the workbook unpacks to more than %s MB: split it, or save it as CSV",
	CauseTooComplex:      "the workbook has too many texts, links, styles or sheets: save it as CSV",
	CauseSeveralSheets:   "several sheets hold data (%s): choose one",
	CauseNoSuchSheet:     `the workbook has no sheet named "%s"`,
	CauseUncalculated:    "the formula in %s has no result: open the workbook and save it again",

	CauseXMLMalformed:     "line %s: the XML is not well-formed",
	CauseXMLEntities:      "line %s: the XML declares or uses an entity: write the character itself",
	CauseXMLTooDeep:       "line %s: the XML is nested more than 32 deep",
	CauseXMLRecordTooLong: "line %s: a record is longer than 1 MB",
	CauseXMLEncoding:      "line %s: the encoding is damaged or unknown: save the file as UTF-8",
	CauseXMLNoRecords:     "the XML holds no Dublin Core record in its %s lines",

	CauseSheetFull:   "an Excel sheet holds at most %s rows: export as CSV",
	CauseCellTooLong: "an Excel cell holds at most %s characters: export as CSV",
}

// Causes lists every cause, so that a test can prove that each is translated.
func Causes() []Cause { return slices.Sorted(maps.Keys(explanations)) }
