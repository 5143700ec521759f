package sheet

import (
	"io"
	"strings"
)

// maxRelations bounds the sheets and whatever else a workbook lists.
const maxRelations = 10_000

// workbook is an XLSX file. excelize would not do: it streams cells, but to give
// one hyperlink it builds the whole sheet in memory.
type workbook struct {
	parts    parts
	scratch  *scratch
	tabs     []tab
	strings  texts
	styles   []style
	from1904 bool
}

// tab is a sheet as the workbook lists it.
type tab struct {
	name, part string
	hidden     bool
}

func openWorkbook(file *io.SectionReader, scratch *scratch) (*workbook, error) {
	parts, err := openParts(file)
	if err != nil {
		return nil, err
	}
	main, err := mainPart(parts)
	if err != nil {
		return nil, err
	}
	w := &workbook{parts: parts, scratch: scratch, strings: texts{scratch: scratch}}
	sheets, seen := map[string]string{}, map[string]bool{}
	err = parts.relations(main, func(id, kind, target string) error {
		name := partName(main, target)
		if seen[name] {
			return nil
		}
		switch seen[name] = true; {
		case len(seen) > maxRelations:
			return &Error{Cause: CauseTooComplex}
		case kind == "worksheet":
			sheets[id] = name
		case kind == "sharedStrings" && parts[name] != nil:
			return w.readStrings(name)
		case kind == "styles" && parts[name] != nil:
			return w.readStyles(name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return w, w.readTabs(main, sheets)
}

func mainPart(parts parts) (name string, err error) {
	err = parts.relations("/", func(_, kind, target string) error {
		if kind == "officeDocument" {
			name = partName("/", target)
		}
		return nil
	})
	switch {
	case err != nil || strings.HasSuffix(name, ".xml"):
		return name, err
	case parts["/content.xml"] != nil:
		return "", &Error{Cause: CauseOpenDocument}
	default:
		return "", &Error{Cause: CauseWorkbook}
	}
}

func (w *workbook) readStrings(part string) error {
	return w.parts.walk(part, func(t *tags) error {
		if t.opens("si") {
			return w.strings.add(t.richText("si"))
		}
		return nil
	})
}

// readTabs takes the worksheets' parts by their ids, so a chart's tab is left out.
func (w *workbook) readTabs(main string, sheets map[string]string) error {
	err := w.parts.walk(main, func(t *tags) error {
		switch {
		case t.opens("workbookPr"):
			w.from1904 = w.from1904 || t.flag("date1904")
		case t.opens("sheet") && sheets[t.attr("id")] != "":
			state := t.attr("state")
			w.tabs = append(w.tabs, tab{
				name: plainText(unescapeCodes(t.attr("name"))), part: sheets[t.attr("id")],
				hidden: state == "hidden" || state == "veryHidden",
			})
			delete(sheets, t.attr("id"))
		}
		return nil
	})
	if err == nil && len(w.tabs) == 0 {
		return &Error{Cause: CauseWorkbook}
	}
	return err
}
