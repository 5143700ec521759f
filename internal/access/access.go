// Package access answers who may see a capture, and why. Every way out of the
// archive asks it.
package access

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Level is who may see a capture. The zero value is nobody.
type Level string

// The levels.
const (
	Public      Level = "public"
	ReadingRoom Level = "reading-room"
)

// Reason is why a capture has its level.
type Reason string

// The reasons. None tells a reader of a contract that was never signed.
const (
	UnderContract Reason = "under-contract"
	NoContract    Reason = "no-contract"
	Excluded      Reason = "excluded"
	NotStarted    Reason = "not-started"
	Expired       Reason = "expired"
	Terminated    Reason = "terminated"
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
	// Contract is the one behind the reason. It is zero for NoContract.
	Contract contracts.Contract
}

// Admits reports whether a reader at that place may see the capture.
func (d Decision) Admits(inReadingRoom bool) bool {
	return d.Level == Public || d.Level == ReadingRoom && inReadingRoom
}

// Desk decides on access. It keeps no cache, so a change holds at once on
// every server.
type Desk struct {
	contracts *contracts.Desk
}

// New makes the desk.
func New(agreements *contracts.Desk) *Desk { return &Desk{contracts: agreements} }

// Decide gives a capture's level today. A contract in force opens the captures
// in its scopes whenever they were made. With an error, the decision admits
// nobody.
func (d *Desk) Decide(ctx context.Context, c Capture) (_ Decision, err error) {
	defer fault.Wrap(&err, "decide on access")
	over, err := d.contracts.Over(ctx, c.URL)
	if err != nil {
		return Decision{}, err
	}
	closed := Decision{Level: ReadingRoom, Reason: NoContract}
	for _, contract := range over {
		reason := reasonOf(contract, c)
		if reason == UnderContract {
			return Decision{Level: Public, Reason: reason, Contract: contract}, nil
		}
		if closed.Reason == NoContract && reason != NoContract {
			closed.Reason, closed.Contract = reason, contract
		}
	}
	return closed, nil
}

func reasonOf(contract contracts.Contract, c Capture) Reason {
	switch contract.Status {
	case contracts.InForce:
		if contract.Covers(c.URL) {
			return UnderContract
		}
		return Excluded
	case contracts.NotStarted:
		return NotStarted
	case contracts.Expired:
		return Expired
	case contracts.Terminated:
		return Terminated
	case contracts.Draft, contracts.Declined:
	}
	return NoContract
}
