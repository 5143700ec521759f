package sheet

import (
	"fmt"
	"strconv"
)

// Cause is a stable name for the reason why a file is refused.
type Cause string

// The causes, with what an [Error]'s Detail holds where it is not empty.
const (
	CauseEmpty           Cause = "empty"
	CauseWorkbook        Cause = "workbook"
	CauseNotText         Cause = "not_text"
	CauseEncoding        Cause = "encoding"
	CauseMissingColumn   Cause = "missing_column"    // the column's name
	CauseDuplicateColumn Cause = "duplicate_column"  // the column's name
	CauseDataAboveHeader Cause = "data_above_header" // the cell
	CauseUnclosedQuote   Cause = "unclosed_quote"
	CauseExtraCells      Cause = "extra_cells"    // the first cell that has no column
	CauseCommentOrRow    Cause = "comment_or_row" // the first cell
	CauseTooLarge        Cause = "too_large"      // the limit, in megabytes
	CauseTooManyRows     Cause = "too_many_rows"  // the limit
	CauseRowTooLong      Cause = "row_too_long"   // the limit, in megabytes
)

// Causes lists every cause, so that a test can prove that each is translated.
func Causes() []Cause {
	return []Cause{
		CauseEmpty, CauseWorkbook, CauseNotText, CauseEncoding, CauseMissingColumn,
		CauseDuplicateColumn, CauseDataAboveHeader, CauseUnclosedQuote, CauseExtraCells,
		CauseCommentOrRow, CauseTooLarge, CauseTooManyRows, CauseRowTooLong,
	}
}

// Error is a file that cannot be read with certainty.
type Error struct {
	// Row is 0 when the fault lies with the file as a whole.
	Row    int
	Cause  Cause
	Detail string
}

func (e *Error) Error() string {
	if e.Row == 0 {
		return e.explain()
	}
	return fmt.Sprintf("row %d: %s", e.Row, e.explain())
}

func (e *Error) explain() string {
	switch e.Cause {
	case CauseEmpty:
		return "the file is empty"
	case CauseWorkbook:
		return "the file is a workbook or a ZIP archive: save the sheet as CSV"
	case CauseNotText:
		return "the file is not a plain-text table: save it as CSV"
	case CauseEncoding:
		return "the encoding is mixed, damaged or unknown: save the file as UTF-8"
	case CauseMissingColumn:
		return fmt.Sprintf("no column is headed %q", e.Detail)
	case CauseDuplicateColumn:
		return fmt.Sprintf("two columns stand for %q: rename or remove one", e.Detail)
	case CauseDataAboveHeader:
		return fmt.Sprintf("%q stands above the header: move the header to the top", e.Detail)
	case CauseUnclosedQuote:
		return `a quotation mark is not closed (write one inside a quoted cell as "")`
	case CauseExtraCells:
		return fmt.Sprintf("%q has no column: add a header for it, "+
			"or put quotes round a cell that holds a separator", e.Detail)
	case CauseCommentOrRow:
		return fmt.Sprintf("%q may begin a comment or a row: put a space after the # "+
			"for a comment, or quotes round the cell for a row", e.Detail)
	case CauseTooLarge:
		return "the file is larger than " + e.Detail + " MB: split it"
	case CauseTooManyRows:
		return "the file has more than " + e.Detail + " rows: split it"
	case CauseRowTooLong:
		return "the row is longer than " + e.Detail + " MB"
	default:
		return string(e.Cause)
	}
}

func overLimit(cause Cause, limit int) *Error {
	return &Error{Cause: cause, Detail: strconv.Itoa(limit)}
}

const megabyte = 1_000_000

// excerpt shortens a cell for a message.
func excerpt(cell string) string {
	const most = 60
	if runes := []rune(cell); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return cell
}
