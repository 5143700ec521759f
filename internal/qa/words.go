package qa

import (
	"context"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/qa/db"
	"github.com/waadmin/waadmin/internal/resources"
)

// latest is true of each seed's latest result, and of those that a person has checked.
const latest = "(a.open OR a.own <> '')"

// Words are common if so many of the first results in the queue have them. To go on through
// the queue is then quicker than to sort all that the index of trigrams finds.
const sampled, commonFrom = 1000, 20

// byWords chooses the way itself, since a wrong guess of the planner's costs a second.
func (d *Desk) byWords(ctx context.Context, l *postgres.List, f Filter) error {
	patterns := resources.SearchPatterns(f.Query)
	matches := l.Like("a.search", patterns)
	if len(patterns) == 0 || f.RunID != 0 {
		l.Where(true, matches)
		return nil
	}
	params := db.CountInSampleParams{Patterns: patterns, MaxRows: sampled}
	found, err := d.queries().CountInSample(ctx, params)
	// IS TRUE keeps a condition from its indexes.
	if found >= commonFrom {
		l.Where(true, "("+matches+") IS TRUE")
		return err
	}
	l.From += ` JOIN (
		SELECT severity, result_id FROM assessments a WHERE ` + latest + ` IS TRUE AND ` + matches + `
		ORDER BY 1 DESC, 2 DESC OFFSET 0
	) found ON a.result_id = found.result_id + 0`
	l.ID, l.Order = "found.result_id", []string{"found.severity"}
	return err
}
