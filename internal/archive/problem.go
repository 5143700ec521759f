package archive

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

// MaxProblems is how many of a file's problems are kept. All are counted.
const MaxProblems = 10_000

var (
	errAddress = errors.New("the record's URL cannot be used")
	errNoReply = errors.New("the response holds no final HTTP reply")
)

// Cause is a stable name for what is wrong with a file, or with a record in it.
type Cause string

const (
	// Unreadable is for a file that cannot be opened.
	Unreadable Cause = "unreadable"
	// Damaged is the cause of whatever has no other.
	Damaged Cause = "damaged"
)

// The first that fits names an error.
var causes = []struct {
	Cause
	err error
}{
	{"not_archive", warc.ErrNotArchive},
	{"expansion", warc.ErrExpansion},
	{"cut_short", warc.ErrCutShort},
	{"wrong_length", warc.ErrWrongLength},
	{"no_length", warc.ErrNoLength},
	{"no_record", warc.ErrNoRecord},
	{"no_record", gzip.ErrHeader},
	{"header_size", warc.ErrHeaderSize},
	{"shared_member", warc.ErrSharedMember},
	{"segmented", warc.ErrSegmented},
	{"no_date", warc.ErrNoDate},
	{"address", warc.ErrNoTarget},
	{"address", errAddress},
	{"no_reply", errNoReply},
	{"zip_broken", wacz.ErrBroken},
	{"zip_empty", wacz.ErrEmpty},
	{"zip_entries", wacz.ErrEntries},
	{"expansion", wacz.ErrExpansion},
	{"zip_name", wacz.ErrEntryName},
	{"no_manifest", wacz.ErrNoManifest},
	{"no_hash", wacz.ErrUnlisted},
	{"absent", wacz.ErrAbsent},
	{"wrong_hash", wacz.ErrHash},
	{"changed", store.ErrChanged},
	{Unreadable, store.ErrNotFile},
	{Unreadable, fs.ErrNotExist},
	{Unreadable, fs.ErrPermission},
}

// CauseOf names an error of reading a file.
func CauseOf(err error) Cause {
	for _, known := range causes {
		if errors.Is(err, known.err) {
			return known.Cause
		}
	}
	return Damaged
}

// Causes lists every cause, so that a test can prove that each is translated.
func Causes() []Cause {
	all := []Cause{Damaged}
	for _, known := range causes {
		all = append(all, known.Cause)
	}
	return all
}

// Problem is damage at one place of a file.
type Problem struct {
	// Part is the entry of a WACZ in which Offset counts, or empty.
	Part   string `json:"part,omitempty"`
	Offset int64  `json:"offset"`
	Cause  Cause  `json:"cause"`
	// Detail says it in English, with the particulars.
	Detail string `json:"detail"`
}

// Problems gives up to limit of a file's problems, in the file's order.
func (a *Archive) Problems(
	ctx context.Context, f File, after int64, limit int,
) (page postgres.Page[Problem], err error) {
	defer fault.Wrap(&err, "list the problems of %s", f.Name)
	rows, err := db.New(a.pool).ProblemsOfFile(ctx, db.ProblemsOfFileParams{
		FileID: f.ID, After: after, MaxRows: int32(limit + 1),
	})
	if page.Total = f.Problems; len(rows) > limit {
		rows, page.Next = rows[:limit], rows[limit-1].ID
	}
	page.Items = postgres.Map(rows, func(row db.FileProblem) Problem {
		return Problem{row.Part, row.AtByte, Cause(row.Cause), row.Detail}
	})
	return page, err
}

// Printable makes a name or a message from outside fit for a text column and a terminal.
func Printable(text string) string {
	const longest = 1000
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return utf8.RuneError
		}
		return r
	}, text[:min(len(text), longest)])
}
