package crawl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// ShownNote starts the note on a page of which a browser has taken a screenshot.
const ShownNote = "shown in the browser"

// GuessNote is part of the note on an address that nothing promised.
const GuessNote = "guessed"

// Refused is the status of an address that a rule, the scope or a trap has kept out.
const Refused = "refused"

// RobotsNote is the note on an address that robots.txt has kept out.
const RobotsNote = "robots.txt forbids it"

// Notes makes one note of those that are not empty.
func Notes(notes ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(notes), func(n string) bool {
		return n == ""
	}), "; ")
}

// Line is one try of one address, as docs/crawler.md describes the crawl log.
type Line struct {
	At time.Time
	// Status is a number, or the cause of a failure.
	Status    string
	Bytes     int64
	URL       string
	Why       string
	Via       string
	MediaType string
	Seed      string
	Note      string
}

// String gives the line with its end. Its fields must be Printable.
func (l Line) String() string {
	return fmt.Sprintf("%s\t%s\t%d\t%s\t%s\t%s\t%s\t%s\t%s\n",
		l.At.UTC().Format("2006-01-02T15:04:05.000Z"), l.Status, l.Bytes, l.URL, l.Why,
		cmp.Or(l.Via, "-"), cmp.Or(l.MediaType, "-"), l.Seed, cmp.Or(l.Note, "-"))
}

// ParseLine leaves empty what it cannot read.
func ParseLine(text string) Line {
	f := append(strings.Split(strings.TrimSuffix(text, "\n"), "\t"), make([]string, 9)...)
	for i := range f {
		if f[i] == "-" {
			f[i] = ""
		}
	}
	at, _ := time.Parse(time.RFC3339, f[0])
	size, _ := strconv.ParseInt(f[2], 10, 64)
	return Line{at, f[1], size, f[3], f[4], f[5], f[6], f[7], f[8]}
}

// Printable makes text from outside fit for a database, a terminal and a log line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, strings.ToValidUTF8(text, "?"))
}
