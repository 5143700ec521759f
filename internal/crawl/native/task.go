package native

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"

	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

// role is why an address is wanted. A redirect's target inherits it.
type role uint8

const (
	roleSeed role = iota
	roleLink
	roleEmbed
	roleRobots
)

func (r role) String() string { return [...]string{"seed", "link", "embed", "robots"}[r] }

// marks are what else is known of a task.
type marks uint16

const (
	// postponed is a link, which waits for its hop.
	postponed marks = 1 << iota
	// inside means that the address is in the scope, however that was widened.
	inside
	// guessed means that nothing promised the address, so its failure is none.
	guessed
	// probe is /sitemap.xml, asked for on spec. Like robots.txt it is no document.
	probe
	// candidate is a link that is inside if its host has the seed's IP address.
	candidate
	// wanted is a candidate that is taken as an outside link otherwise.
	wanted
	// neighbour is on a host that was found to have the seed's IP address.
	neighbour
	// cookied means that one of the redirects that led here set a cookie.
	cookied
	// again is a second visit, to which a redirect led back with a session.
	again
)

// The steps of a task's path, in Heritrix's letters.
const (
	stepLink     = "L"
	stepEmbed    = "E"
	stepRedirect = "R"
	stepGuess    = "X"
	stepInferred = "I"
	stepRobots   = "P"

	maxPath = 50
)

// task is an address that one seed wants.
type task struct {
	seed  *seed
	url   weburl.URL
	key   uint64
	role  role
	marks marks
	// via is the address of the document that led here, and path the last steps from the seed.
	via, path string
	// hop is the hop in which a postponed task is due.
	hop uint32
	// depth counts the embeds since the last link, redirects those in a row, and
	// outside the links since the scope was left.
	depth, redirects, outside uint8

	attempts int
	// robotsFor is the server whose rules a robots task is to bring.
	robotsFor *server
	// load is set for a page's request.
	load *load
}

func (t *task) is(m marks) bool { return t.marks&m != 0 }

// next is a task that t leads to.
func (t *task) next(u weburl.URL, as role, step string) *task {
	path := t.path[max(0, len(t.path)-maxPath+1):] + step
	return &task{
		seed: t.seed, url: u, key: t.seed.keyOf(fingerprintOf(u)), role: as,
		via: t.url.String(), path: path, depth: t.depth, outside: t.outside,
	}
}

// flip sets or clears a mark under which the address counts as another one.
func (t *task) flip(m marks) { t.marks, t.key = t.marks^m, t.key^uint64(m)<<48 }

// fingerprintOf stands for an address with its scheme, "www" and letter case,
// but without session ids. Journals hold it, so it must not change.
func fingerprintOf(u weburl.URL) uint64 {
	sum := sha256.Sum256([]byte(traps.SeenKey(u)))
	return binary.BigEndian.Uint64(sum[:])
}

// keyOf keeps apart the seeds, which share one table.
func (s *seed) keyOf(fingerprint uint64) uint64 { return fingerprint ^ uint64(s.index) }

const taskHeadSize = 8 + 4 + 4 + 2 + 2 + 5

var errBadTask = errors.New("an address in it is garbled")

// encode gives the form that queues and journals hold.
func (t *task) encode() []byte {
	address := t.url.String()
	b := make([]byte, 0, taskHeadSize+len(t.path)+len(address)+len(t.via))
	b = binary.BigEndian.AppendUint64(b, t.key)
	b = binary.BigEndian.AppendUint32(b, uint32(t.seed.index))
	b = binary.BigEndian.AppendUint32(b, t.hop)
	b = binary.BigEndian.AppendUint16(b, uint16(len(address)))
	b = binary.BigEndian.AppendUint16(b, uint16(t.marks))
	b = append(b, byte(t.role), t.depth, t.redirects, t.outside, byte(len(t.path)))
	return append(append(append(b, t.path...), address...), t.via...)
}

// decodeTask leaves the address zero if it no longer parses, so that this
// costs one address and not the job.
func decodeTask(b []byte, seeds []*seed) (*task, error) {
	if len(b) < taskHeadSize {
		return nil, errBadTask
	}
	index, text := int(binary.BigEndian.Uint32(b[8:])), string(b[taskHeadSize:])
	pathEnd := int(b[24])
	addressEnd := pathEnd + int(binary.BigEndian.Uint16(b[16:]))
	if index >= len(seeds) || addressEnd > len(text) || role(b[20]) >= roleRobots {
		return nil, errBadTask
	}
	u, _ := weburl.Parse(text[pathEnd:addressEnd])
	return &task{
		seed: seeds[index], url: u, key: binary.BigEndian.Uint64(b),
		hop: binary.BigEndian.Uint32(b[12:]), marks: marks(binary.BigEndian.Uint16(b[18:])),
		role: role(b[20]), depth: b[21], redirects: b[22], outside: b[23],
		path: text[:pathEnd], via: text[addressEnd:],
	}, nil
}
