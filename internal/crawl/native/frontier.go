package native

import (
	"cmp"

	"github.com/waadmin/waadmin/internal/crawl/native/spill"
)

// state is how far an address has come for one seed.
type state byte

const (
	unseen state = iota
	// trapped is refused as a link, and may still be wanted as an embed.
	trapped
	// waiting is a link whose hop has yet to reach it.
	waiting
	// opened is with its host, under way or dealt with.
	opened
	// closed is dealt with. It is told from opened only while a journal is read.
	closed
)

// frontier is the addresses that a job's seeds have met. It lies in a scratch
// file, which the journal can build again.
type frontier struct {
	file    *spill.File
	states  *spill.Table
	journal *journal
	seeds   []*seed
	// fresh holds the opened tasks that the schedule has yet to take.
	fresh []*task
	// refusals wait to be logged.
	refusals []refusal
	fault    error
}

func newFrontier(file *spill.File, journal *journal) *frontier {
	return &frontier{file: file, states: file.Table(), journal: journal}
}

// err is the fault after which the frontier must not be believed.
func (f *frontier) err() error { return cmp.Or(f.file.Err(), f.journal.err, f.fault) }

func (f *frontier) state(key uint64) state  { return state(f.states.Get(key)) }
func (f *frontier) set(key uint64, s state) { f.states.Set(key, byte(s)) }

// queue is tasks on disk.
type queue struct {
	spill.Queue
	frontier *frontier
}

func (f *frontier) queue() queue { return queue{f.file.Queue(), f} }

func (q *queue) push(t *task) { q.Push(t.encode()) }

// pop returns nil when the queue is empty.
func (q *queue) pop() *task {
	record, ok := q.Pop()
	if !ok {
		return nil
	}
	t, err := decodeTask(record, q.frontier.seeds)
	q.frontier.fault = cmp.Or(q.frontier.fault, err)
	return t
}
