package crawl

import (
	"maps"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// Stop is why the crawl of a seed ended. It is empty while the crawl goes on.
type Stop string

// The reasons to stop.
const (
	// Finished means that nothing in scope was left.
	Finished Stop = "finished"
	// DocumentLimit means that addresses were left at Settings.MaxDocuments.
	DocumentLimit Stop = "document-limit"
	// ByteLimit and TimeLimit mean the same of Settings.MaxBytes and Settings.MaxTime.
	ByteLimit Stop = "byte-limit"
	TimeLimit Stop = "time-limit"
	// Excluded means that a rule of Settings.Exclude covers the seed itself.
	Excluded Stop = "excluded"
	// HopLimit means that addresses were left beyond Settings.MaxHops.
	HopLimit Stop = "hop-limit"
	// Unreachable means that the seed's server gave no usable reply.
	Unreachable Stop = "unreachable"
	// PrivateAddress means that the seed lies outside what may be dialled.
	PrivateAddress Stop = "private-address"
	// RobotsForbid means that robots.txt forbids the seed.
	RobotsForbid Stop = "robots"
	// SeedError means that the seed answered with a status of 400 or more,
	// or with redirects that never end.
	SeedError Stop = "seed-error"
	// Moved means that the seed redirects to another site, of which only the
	// landing page was taken.
	Moved Stop = "moved"
	// Truncated means that the seed's own reply was cut off: it was too long,
	// too slow or broken.
	Truncated Stop = "truncated"
	// NoContract means that the seed was dropped for want of a contract.
	NoContract Stop = "no-contract"
	// These mean that the whole run reached a limit. No backend reports them.
	RunDocumentLimit Stop = "run-document-limit"
	RunByteLimit     Stop = "run-byte-limit"
	RunTimeLimit     Stop = "run-time-limit"
	// Cancelled means that a person ended the run. No backend reports it.
	Cancelled Stop = "cancelled"
	// Failed means that the job itself broke down. No backend reports it.
	Failed Stop = "failed"
)

// MaxFailures is how many failures a result lists. The crawl log has them all.
const MaxFailures = 50

// Result is what one seed yielded.
type Result struct {
	Seed weburl.URL `json:"seed"`
	// Documents counts the replies recorded, apart from robots.txt.
	Documents int64 `json:"documents"`
	// Bytes is the size of those replies' bodies.
	Bytes int64 `json:"bytes"`
	// Shown counts the pages that went through a browser.
	Shown int64 `json:"shown,omitempty"`
	// Queued counts the addresses that still wait.
	Queued int64 `json:"queued,omitempty"`
	Stop   Stop  `json:"stop"`
	// Detail is the technical cause behind Stop, such as "connection refused".
	Detail string `json:"detail,omitempty"`
	// Statuses counts documents by HTTP status.
	Statuses map[int]int64 `json:"statuses,omitempty"`
	// Failed counts the addresses with a failure, listed or not.
	Failed   int64     `json:"failed,omitempty"`
	Failures []Failure `json:"failures,omitempty"`
	// CapturedAt is the time of the seed's own capture, if it has one.
	CapturedAt time.Time `json:"captured_at,omitzero"`
	// Landing is the page that the seed led to, after any redirects. Address is
	// its server's IP address, and Digest that of its payload.
	Landing weburl.URL `json:"landing,omitzero"`
	Address string     `json:"address,omitempty"`
	Digest  string     `json:"digest,omitempty"`
	// Traps are the first MaxTraps that the crawl escaped.
	Traps []Trap `json:"traps,omitempty"`
}

// MaxTraps is how many traps a result lists.
const MaxTraps = 10

// Trap is a family of addresses that has no end.
type Trap struct {
	// Kind is "repeating-path", "session", "calendar" or "filters".
	Kind string `json:"kind"`
	// Pattern is a rule that would exclude the family, and Example one of its addresses.
	Pattern string `json:"pattern"`
	Example string `json:"example"`
	// Skipped counts the addresses that were left out.
	Skipped int64 `json:"skipped"`
}

// Failure is an address that was wanted and not captured whole and sound.
type Failure struct {
	URL   string `json:"url"`
	Cause Cause  `json:"cause"`
	// Status is the HTTP status, where there was a reply.
	Status int `json:"status,omitempty"`
}

// Cause is the kind of a failure.
type Cause string

// The kinds of failure.
const (
	CauseStatus      Cause = "status"
	CauseUnreachable Cause = "unreachable"
	CausePrivate     Cause = "private-address"
	CauseRobots      Cause = "robots"
	CauseTruncated   Cause = "truncated"
	// CauseBrowser is a page that was captured, and could not be shown to its end.
	CauseBrowser Cause = "browser"
)

// Stop is why a seed ends that has failed for this cause.
func (c Cause) Stop() Stop {
	switch c {
	case CausePrivate:
		return PrivateAddress
	case CauseRobots:
		return RobotsForbid
	default:
		return Unreachable
	}
}

// Count adds a reply.
func (r *Result) Count(status int, bytes int64) {
	if r.Statuses == nil {
		r.Statuses = map[int]int64{}
	}
	r.Documents, r.Bytes = r.Documents+1, r.Bytes+bytes
	r.Statuses[status]++
}

// Fail adds a failure.
func (r *Result) Fail(f Failure) {
	if r.Failed++; len(r.Failures) < MaxFailures {
		r.Failures = append(r.Failures, f)
	}
}

// Clone shares no memory with r.
func (r Result) Clone() Result {
	r.Statuses, r.Failures = maps.Clone(r.Statuses), slices.Clone(r.Failures)
	r.Traps = slices.Clone(r.Traps)
	return r
}
