// Package crawl says what a crawler backend is given and what it gives back.
// Neither it nor any backend knows the database.
package crawl

import (
	"context"
	"io"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Backend is a crawler.
type Backend interface {
	// Run crawls until every seed has a final result, and returns nil. When
	// ctx ends first, it hands the sink what it has and returns ctx's error.
	// Called again with the last batch's checkpoint, it goes on from there, and
	// heeds the rules that Settings.Exclude has gained, in what is queued too.
	// An error of the type NotNow asks for that to be done later.
	Run(ctx context.Context, job Job, sink Sink) error
	// Health tells of each engine behind the backend.
	Health(ctx context.Context) []Health
}

// Job is a share of a run's seeds.
type Job struct {
	// Name starts the name of each file that the job writes.
	Name     string
	Seeds    []weburl.Scope
	Settings Settings
	// Dropped ends the seeds at these places with that Stop, unless they have ended.
	Dropped map[int]Stop
	// Checkpoint is that of the last batch kept, or nil at the start.
	Checkpoint []byte
	// Journal reads the journals of all batches kept, one after another. It is nil at the start.
	Journal io.Reader
	// Holdings, unless nil, lets the backend write revisits.
	Holdings Holdings
	// Profile, unless nil, is for the seeds on its sites.
	Profile    *Profile
	Behaviours []Behaviour
	// Template replaces Heritrix's configuration, unless it is empty.
	Template string
	// LogRefusals asks the built-in crawler for lines on what it does not request.
	LogRefusals bool
}

// Sink receives a job's work. Its methods are never called at the same time.
// Results are always in the order of the job's seeds.
type Sink interface {
	// Report shows progress. The figures are not durable yet.
	Report(ctx context.Context, results []Result)
	// Keep makes a batch durable, whole or not at all. Only after it returns
	// nil may the backend delete its copies of the files.
	Keep(ctx context.Context, batch Batch) error
}

// Batch is the work done since the last batch, and the state that it leaves.
type Batch struct {
	// Files are the paths of finished archive files.
	Files []string
	// Log is the path of this batch's part of the crawl log.
	Log string
	// Checkpoint replaces the last one, and so is small. What grows with the
	// crawl goes into Journal, the path of a file of what is new. It may be empty.
	Checkpoint []byte
	Journal    string
	Results    []Result
}

// grace is how long a job may take to hand over what it has, once it is told to stop.
const grace = 10 * time.Minute

// Outlast returns a context that ends that long after ctx does.
func Outlast(ctx context.Context, clock clockwork.Clock) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		timer := clock.AfterFunc(grace, cancel)
		context.AfterFunc(later, func() { timer.Stop() })
	})
	return later, func() {
		stop()
		cancel()
	}
}
