package resources

import (
	"time"

	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/postgres"
)

// Work that waits for other servers has queues of its own, so that it never
// holds up a short job.
const (
	lookQueue     = "looks"
	livenessQueue = "liveness"
)

type bringBackArgs struct{}

func (bringBackArgs) Kind() string { return "resources.bring_back" }

type livenessArgs struct{}

func (livenessArgs) Kind() string { return "resources.check_liveness" }

func (livenessArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: livenessQueue} }

type tidyArgs struct{}

func (tidyArgs) Kind() string { return "resources.tidy" }

// AddWorkers adds the desk's background jobs.
func (d *Desk) AddWorkers(config *river.Config) {
	// Each look starts a Chromium.
	config.Queues[lookQueue] = river.QueueConfig{MaxWorkers: 2}
	config.Queues[livenessQueue] = river.QueueConfig{MaxWorkers: 1}
	postgres.AddWorker(config, 2*time.Minute, d.look)
	postgres.AddPeriodic[bringBackArgs](config, time.Hour, d.BringBack)
	postgres.AddPeriodic[livenessArgs](config, 5*time.Minute, d.CheckDue)
	postgres.AddChore[tidyArgs](config, d.pool, time.Minute, d.Tidy)
}
