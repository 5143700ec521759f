package harvests

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// LogPage is the lines that one search has found, the newest first.
type LogPage struct {
	Lines []crawl.Line
	// Next says where to search on, or is empty if the log has ended.
	Next string
}

const (
	linesOnPage = 200
	// One search reads no more than this, however little it finds.
	logBytesOnPage = 200 * megabyte
	logsOnPage     = 500
)

// SearchLog finds the stored lines of a run's log that hold every word, from a LogPage's Next on.
func (d *Desk) SearchLog(
	ctx context.Context, by accounts.User, runID int64, query, from string,
) (page LogPage, err error) {
	defer fault.Wrap(&err, "search the log of run %d", runID)
	var first int64
	s := logSearch{words: bytes.Fields([]byte(strings.ToLower(query)))}
	_, _ = fmt.Sscanf(from, "%d-%d", &first, &s.before) // Anything else is the start.
	logs, err := db.New(d.pool).LogsOfRun(ctx, db.LogsOfRunParams{
		RunID: runID, First: first, MaxRows: logsOnPage + 1,
	})
	if err := cmp.Or(by.May(accounts.Harvest), err); err != nil {
		return page, err
	}
	for i, log := range logs {
		if i == logsOnPage || s.read > logBytesOnPage || len(s.found) == linesOnPage {
			return LogPage{s.found, fmt.Sprint(log.ID, "-0")}, nil
		}
		file, err := d.archive.OpenFile(ctx, log.Name)
		if err != nil {
			return page, err
		}
		rest, err := s.scan(file)
		if err := errors.Join(err, file.Close()); err != nil || rest > 0 {
			return LogPage{s.found, fmt.Sprint(log.ID, "-", rest)}, err
		}
	}
	return LogPage{Lines: s.found}, nil
}

type logSearch struct {
	words [][]byte
	// before is the number of the line at which the next file's search ends, or 0.
	before int
	found  []crawl.Line
	read   int64
}

// scan adds as many of a file's last matching lines as the page has room for.
// If it leaves earlier ones, it gives the number of the first that it took.
func (s *logSearch) scan(file io.Reader) (rest int, _ error) {
	type numbered struct {
		number int
		text   string
	}
	var last []numbered
	lines, room, dropped := bufio.NewScanner(file), linesOnPage-len(s.found), false
	lines.Buffer(nil, megabyte)
	for number := 1; number != s.before && lines.Scan(); number++ {
		line := bytes.ToLower(lines.Bytes())
		if s.read += int64(len(line)); slices.ContainsFunc(s.words, func(word []byte) bool {
			return !bytes.Contains(line, word)
		}) {
			continue
		}
		if last = append(last, numbered{number, lines.Text()}); len(last) > room {
			last, dropped = last[1:], true
		}
	}
	for _, line := range slices.Backward(last) {
		s.found = append(s.found, crawl.ParseLine(line.text))
	}
	if s.before = 0; dropped {
		rest = last[0].number
	}
	return rest, lines.Err()
}

// EachLine visits the stored log of a result's job, with the lines of its other seeds.
func (d *Desk) EachLine(ctx context.Context, of Result, visit func(crawl.Line)) (err error) {
	defer fault.Wrap(&err, "read the log of result %d", of.ID)
	names, err := db.New(d.pool).LogsOfJob(ctx, db.LogsOfJobParams{
		RunID: of.RunID, Prefix: jobID{of.RunID, of.Job}.name() + "-",
	})
	for _, name := range names {
		file, err := d.archive.OpenFile(ctx, name)
		if err != nil {
			return err
		}
		lines := bufio.NewScanner(file)
		for lines.Buffer(nil, megabyte); lines.Scan(); {
			visit(crawl.ParseLine(lines.Text()))
		}
		if err := errors.Join(lines.Err(), file.Close()); err != nil {
			return err
		}
	}
	return err
}
