package metadata

import (
	"cmp"
	"strings"
)

func (m marcExport) fixedFields() {
	m.out.Reset(m.leader())
	m.out.Control("001", m.ID)
	m.out.Control("003", m.by.Code)
	m.out.Control("005", m.Changed.UTC().Format("20060102150405")+".0")
	m.out.Control("006", "m     o  d        ") // An online document.
	m.out.Control("007", "cr |n|||||||||")     // A remote electronic resource.
	m.out.Control("008", m.Created.UTC().Format("060102")+m.codedYears()+
		(cmp.Or(m.country(), "xx") + " ")[:3]+m.codedMaterial()+
		cmp.Or(marcLanguage(m.first(Language).Text), "und")+"  ")
}

// leader says minimal level, because names are under no authority control, and
// ISBD without its punctuation.
func (m marcExport) leader() string {
	status, level := "n", "i"
	switch {
	case m.Withdrawn:
		status = "d"
	case m.Changed.After(m.Created):
		status = "c"
	}
	if m.Collection {
		level = "c"
	}
	return "00000" + status + "a" + level + " a22000007c 4500"
}

// codedMaterial is 008/18-34. The leader gives a collection the layout of books,
// and a website that of continuing resources.
func (m marcExport) codedMaterial() string {
	if m.Collection {
		return "     o    |000 | "
	}
	return frequency(m.first(Periodicity).Text).code + " w o    |0   |2"
}

// years are those in which something was published. The last is empty while it goes on.
type years struct {
	first, last string
	// inferred says that first is only the year of the first capture.
	inferred bool
}

func (m marcExport) years() years {
	for _, element := range []Element{Issued, Date} {
		start, end, isRange := strings.Cut(m.first(element).Text, "/")
		if m.Collection && !isRange {
			end = start
		}
		if year(start) != "" {
			return years{first: year(start), last: year(end)}
		}
	}
	return years{first: year(m.FirstCapture), inferred: true}
}

func year(date string) string {
	if len(date) < 4 || strings.Trim(date[:4], "0123456789") != "" {
		return ""
	}
	return date[:4]
}

// codedYears is 008/06-14.
func (m marcExport) codedYears() string {
	y := m.years()
	switch {
	case !m.Collection && y.last == "":
		return "c" + cmp.Or(y.first, "uuuu") + "9999"
	case !m.Collection:
		return "d" + y.first + y.last
	case y.first == "":
		return "nuuuuuuuu"
	case y.last == "":
		return "m" + y.first + "9999"
	}
	return "i" + y.first + y.last
}

// yearsInWords is 264 $c.
func (m marcExport) yearsInWords() string {
	y := m.years()
	switch {
	case y.first == "":
		return m.say(noDate)
	case y.inferred:
		return "[" + m.say(notAfter) + y.first + "]-"
	case y.first == y.last:
		return y.first
	}
	return y.first + "-" + y.last
}
