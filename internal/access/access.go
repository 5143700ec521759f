// Package access answers who may see a capture, and why, and keeps the
// takedowns. Every way out of the archive asks it.
package access

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Level is who may see a capture. The zero value is nobody.
type Level string

// The levels.
const (
	Public      Level = "public"
	ReadingRoom Level = "reading-room"
	Blocked     Level = "blocked"
)

// Levels lists them from the most open.
func Levels() []Level { return []Level{Public, ReadingRoom, Blocked} }

// Admits reports whether a reader at that place may see a capture of this level.
func (l Level) Admits(inReadingRoom bool) bool {
	return l == Public || l == ReadingRoom && inReadingRoom
}

// Reason is why a capture has its level.
type Reason string

// The reasons. None tells a reader of a contract that was never signed.
const (
	UnderContract Reason = "under-contract"
	UnderLicence  Reason = "under-licence"
	KeptOpen      Reason = "kept-open"
	NoContract    Reason = "no-contract"
	Excluded      Reason = "excluded"
	Embargoed     Reason = "embargo"
	Profiled      Reason = "profiled"
	NotStarted    Reason = "not-started"
	Expired       Reason = "expired"
	Replaced      Reason = "replaced"
	Terminated    Reason = "terminated"
	TakenDown     Reason = "takedown"
	// Hidden is for the captures of a result that a curator has rejected. Staff see them.
	Hidden Reason = "hidden"
)

// Capture is an address at a time.
type Capture struct {
	URL weburl.URL
	At  time.Time
}

// Decision is the answer for one capture.
type Decision struct {
	Level  Level
	Reason Reason
	// Contract is the one behind the reason. It is zero for NoContract and TakenDown.
	Contract contracts.Contract
	// OpensAt is when an embargo ends.
	OpensAt time.Time
	// Takedowns are those that block the capture, the oldest first.
	Takedowns []Takedown
	// EmbeddedIn is the page whose decision this is, for an embed from another host.
	EmbeddedIn weburl.URL
}

// Admits reports whether a reader at that place may see the capture.
func (d Decision) Admits(inReadingRoom bool) bool { return d.Level.Admits(inReadingRoom) }

// IsTakenDown reports whether staff too are kept from the capture.
func (d Decision) IsTakenDown() bool { return d.Reason == TakenDown }

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Accounts  *accounts.Desk
	Contracts *contracts.Desk
	Archive   *archive.Archive
}

// Desk decides on access. It keeps no cache, so a change holds at once on
// every server.
type Desk struct {
	pool      postgres.Handle
	clock     calendar.Clock
	accounts  *accounts.Desk
	contracts *contracts.Desk
	archive   *archive.Archive
	// touch is told each scope in which a change may alter access.
	touch func(...weburl.Scope)
	// weighing holds a token for each rehearsal under way.
	weighing chan struct{}
}

// New makes the desk.
func New(c Config) *Desk {
	return &Desk{
		pool: c.Pool, clock: c.Clock, accounts: c.Accounts, contracts: c.Contracts, archive: c.Archive,
		touch: func(...weburl.Scope) {}, weighing: make(chan struct{}, maxWeighing),
	}
}

// In is the desk as a transaction sees it.
func (d *Desk) In(tx pgx.Tx) *Desk {
	inside := *d
	inside.pool, inside.contracts, inside.archive = tx, d.contracts.In(tx), d.archive.In(tx)
	return &inside
}

// Decide gives a capture's level today. With an error, the decision admits nobody.
func (d *Desk) Decide(ctx context.Context, c Capture) (Decision, error) {
	rules, err := d.Rules(ctx, c.URL)
	if err != nil {
		return Decision{}, err
	}
	return rules.Decide(c.At), nil
}
