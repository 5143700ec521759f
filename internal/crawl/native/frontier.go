package native

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/waadmin/waadmin/internal/weburl"
)

// spareRoom is how many addresses a frontier holds beyond twice the document
// limit. Those that fail or are forbidden take room without being documents.
const spareRoom = 10_000

// fingerprint stands for an address, with its scheme, "www" and letter case.
type fingerprint uint64

func fingerprintOf(u weburl.URL) fingerprint {
	sum := sha256.Sum256([]byte(u.String()))
	return fingerprint(binary.BigEndian.Uint64(sum[:]))
}

// frontier is the addresses that one seed has met.
type frontier struct {
	room int64
	// seen holds every address that is or was open.
	seen map[fingerprint]struct{}
	// open holds the tasks that are queued or under way.
	open map[fingerprint]*task
	// ahead holds the links of the next hop.
	ahead map[fingerprint]*task
	// overflowed means that an address was dropped for want of room.
	overflowed bool
	added      int
}

func newFrontier(maxDocuments int64) *frontier {
	return &frontier{
		room:  2*min(maxDocuments, 1<<40) + spareRoom,
		seen:  map[fingerprint]struct{}{},
		open:  map[fingerprint]*task{},
		ahead: map[fingerprint]*task{},
	}
}

func (f *frontier) hasSeen(u weburl.URL) bool {
	_, seen := f.seen[fingerprintOf(u)]
	return seen
}

// add opens a task, and reports false if its address was seen before.
func (f *frontier) add(t *task) bool {
	key := fingerprintOf(t.URL)
	if _, seen := f.seen[key]; seen || !f.hasRoom(len(f.seen)) {
		return false
	}
	delete(f.ahead, key)
	f.seen[key] = struct{}{}
	f.put(f.open, key, t)
	return true
}

// postpone keeps a task for the next hop.
func (f *frontier) postpone(t *task) {
	key := fingerprintOf(t.URL)
	if _, seen := f.seen[key]; !seen && f.ahead[key] == nil && f.hasRoom(len(f.ahead)) {
		f.put(f.ahead, key, t)
	}
}

func (f *frontier) close(t *task) { delete(f.open, fingerprintOf(t.URL)) }

// takeAhead empties the next hop.
func (f *frontier) takeAhead() []*task {
	tasks := inOrder(f.ahead)
	clear(f.ahead)
	return tasks
}

func (f *frontier) hasRoom(used int) bool {
	f.overflowed = f.overflowed || int64(used) >= f.room
	return int64(used) < f.room
}

func (f *frontier) put(tasks map[fingerprint]*task, key fingerprint, t *task) {
	f.added++
	t.order = f.added
	tasks[key] = t
}

func inOrder(tasks map[fingerprint]*task) []*task {
	return slices.SortedFunc(maps.Values(tasks), func(a, b *task) int {
		return cmp.Compare(a.order, b.order)
	})
}
