package qa

import (
	"context"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa/findings"
	"github.com/waadmin/waadmin/internal/weburl"
)

// MaxLines is the most that a Log shows.
const MaxLines = 200

// Log is a result's part of its job's log.
type Log struct {
	Tree findings.Branch
	// Lines are the first of those that were asked for, and Matches counts them all.
	Lines   []crawl.Line
	Matches int64
	// Answer is what the run's rules make of the address that was asked for, if it is one.
	Answer harvests.Answer
}

// Log reads the lines that hold every word of the query.
func (d *Desk) Log(ctx context.Context, r harvests.Result, query string) (log Log, err error) {
	defer fault.Wrap(&err, "read the log of result %d", r.ID)
	seed, words := r.Seed.String(), strings.Fields(strings.ToLower(query))
	err = d.c.Harvests.EachLine(ctx, r, func(l crawl.Line) {
		if l.Seed != seed {
			return
		}
		log.Tree.Add(l)
		text := strings.ToLower(l.Status + " " + l.URL + " " + l.Why + " " + l.MediaType + " " + l.Note)
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			return
		}
		if log.Matches++; len(log.Lines) < MaxLines {
			log.Lines = append(log.Lines, l)
		}
	})
	u, noAddress := weburl.Parse(strings.TrimSpace(query))
	if err != nil || noAddress != nil || log.Matches > 0 {
		return log, err
	}
	run, err := d.c.Harvests.Run(ctx, r.RunID)
	if err == nil {
		log.Answer, err = d.c.Harvests.Explain(ctx, run, r, u)
	}
	return log, err
}
