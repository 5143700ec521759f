package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// resultRow is what this lease last wrote to a seed's row. A job can have
// thousands of seeds, of which only a few move between two reports.
type resultRow struct {
	id         int64
	live, kept figures
}

// figures differ whenever two states of one result do.
type figures struct {
	documents, bytes, queued, failed int64
	stop                             crawl.Stop
	written                          bool
}

func figuresOf(r crawl.Result) figures {
	return figures{r.Documents, r.Bytes, r.Queued, r.Failed, r.Stop, true}
}

// saveFigures writes the results that have moved. Durable ones are what the
// stored files hold.
func (l *lease) saveFigures(
	ctx context.Context, tx db.DBTX, results []crawl.Result, durable bool,
) (err error) {
	params := db.SaveFiguresParams{Durable: durable, Lease: l.token}
	var moved []crawl.Result
	for i, r := range results {
		if row, now := l.rows[i], figuresOf(r); now != row.live || durable && now != row.kept {
			params.Ids, moved = append(params.Ids, row.id), append(moved, r)
		}
	}
	if len(moved) > 0 {
		if params.Results, err = json.Marshal(moved); err != nil {
			return err
		}
		if err := db.New(tx).SaveFigures(ctx, params); err != nil {
			return err
		}
	}
	return db.New(tx).TallyJobs(ctx, db.TallyJobsParams{
		RunID: l.RunID, Jobs: []int32{l.Number}, Rate: l.meter.rate, ByteRate: l.meter.byteRate,
	})
}

// remember notes what saveFigures wrote, once that has committed.
func (l *lease) remember(results []crawl.Result, durable bool) {
	for i, r := range results {
		l.rows[i].live = figuresOf(r)
		if durable {
			l.rows[i].kept = l.rows[i].live
		}
	}
}

// meter gives the rates of about the last half minute.
type meter struct {
	start, last      time.Time
	documents, bytes int64
	rate, byteRate   float64
}

func (m *meter) note(now time.Time, results []crawl.Result) {
	const memory = 30 * time.Second
	var documents, bytes int64
	for _, r := range results {
		documents, bytes = documents+r.Documents, bytes+r.Bytes
	}
	if m.start = cmp.Or(m.start, now); now.After(m.start) {
		passed := now.Sub(m.last).Seconds()
		window := max(min(now.Sub(m.start), memory).Seconds(), passed)
		m.rate += (float64(documents-m.documents) - m.rate*passed) / window
		m.byteRate += (float64(bytes-m.bytes) - m.byteRate*passed) / window
	}
	m.last, m.documents, m.bytes = now, documents, bytes
}
