package harvests

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests/db"
)

// reportEvery is how often a worker looks at its engines.
const reportEvery = 15 * time.Second

// Engine is one that a worker has reported.
type Engine struct {
	crawl.Health
	Worker string
	SeenAt time.Time
	// Silent says that its worker has not reported for a while.
	Silent bool
}

// Load is the unfinished jobs of one kind of engine.
type Load struct {
	Working, Waiting int64
	Rate             float64
}

// WatchEngines reports this worker's engines until ctx ends.
func (d *Desk) WatchEngines(ctx context.Context) {
	for ctx.Err() == nil {
		if err := d.ReportEngines(ctx); err != nil && ctx.Err() == nil {
			d.log.WarnContext(ctx, "the health of the engines was not saved", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(reportEvery): // Engines live by the real clock.
		}
	}
}

// ReportEngines looks at this worker's engines once.
func (d *Desk) ReportEngines(ctx context.Context) error {
	var all []crawl.Health
	for _, engine := range []crawl.Engine{crawl.Native, crawl.Heritrix, crawl.Browsertrix} {
		if backend := d.backends[engine]; backend != nil {
			all = append(all, backend.Health(ctx)...)
		}
	}
	for i := range all {
		all[i].Trouble = crawl.Printable(all[i].Trouble)
	}
	report, err := json.Marshal(all)
	if err != nil {
		return err
	}
	return db.New(d.pool).ReportEngines(ctx, db.ReportEnginesParams{
		Worker: d.room.Worker, Engines: report, Now: d.clock.Now(),
	})
}

// Engines lists what the workers have reported. Of one that several use, it gives a
// worker's trouble with it, or else the latest report.
func (d *Desk) Engines(ctx context.Context) (list []Engine, err error) {
	defer fault.Wrap(&err, "list engines")
	reports, err := db.New(d.pool).EngineReports(ctx)
	for _, report := range reports {
		var all []crawl.Health
		err = cmp.Or(err, json.Unmarshal(report.Engines, &all))
		for _, h := range all {
			e := Engine{h, report.Worker, report.SeenAt, d.clock.Since(report.SeenAt) > 6*reportEvery}
			i := slices.IndexFunc(list, func(o Engine) bool { return h.Name != "" && o.Name == h.Name })
			if i < 0 {
				list = append(list, e)
			} else if e.Trouble != "" && !e.Silent && list[i].Trouble == "" {
				list[i] = e
			}
		}
	}
	slices.SortFunc(list, func(a, b Engine) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Worker, b.Worker))
	})
	return list, err
}

// Loads gives that of each kind of engine. All that use the built-in browser count as one.
func (d *Desk) Loads(ctx context.Context) (_ map[crawl.Engine]Load, err error) {
	defer fault.Wrap(&err, "count the jobs of engines")
	rows, err := db.New(d.pool).EngineLoads(ctx, d.clock.Now())
	loads := map[crawl.Engine]Load{}
	for _, row := range rows {
		engine := crawl.Engine(row.Engine)
		if engine == crawl.Mixed || engine == crawl.Hand {
			engine = crawl.Browser
		}
		l := loads[engine]
		loads[engine] = Load{l.Working + row.Working, l.Waiting + row.Waiting, l.Rate + row.Rate}
	}
	return loads, err
}
