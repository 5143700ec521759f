package browsertrix

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
)

// The exit codes that need more than an error, as in the crawler's constants.ts.
const (
	exitDone        = 0
	exitNoPage      = 9
	exitCrashed     = 10
	exitStopped     = 11
	exitTooManyFail = 12
	exitForced      = 13
	exitSizeLimit   = 14
	exitTimeLimit   = 15
	exitRateLimited = 18
)

var exitFaults = map[int]string{
	1: "an error of its own", 3: "its disk is full", 4: "it refuses its configuration",
	8: "its Redis does not start", exitCrashed: "its browser crashed",
	exitStopped: "something else stopped it", exitForced: "something else stopped it",
	16: "its disk is nearly full", 17: "a fatal error", 21: "it cannot reach the guarding proxy",
	22: "it could not write its package", 125: "the container did not start",
	-1: "it was killed", 137: "it was killed",
}

// errExit says why the crawler ended without having finished.
func errExit(code int, trouble string) error {
	if code == exitRateLimited {
		return crawl.NotNow{Reason: crawl.RateLimited}
	}
	cause := strings.TrimSuffix(cmp.Or(exitFaults[code], "no known cause")+": "+trouble, ": ")
	return fmt.Errorf("the crawler exited with %d: %.600s", code, crawl.Printable(cause))
}

// stopOf reports whether an exit ends the seed. The stop is empty if its lines must tell.
func stopOf(code int) (_ crawl.Stop, ends bool) {
	switch code {
	case exitDone, exitNoPage, exitTooManyFail:
		return "", true
	case exitSizeLimit:
		return crawl.ByteLimit, true
	case exitTimeLimit:
		return crawl.TimeLimit, true
	}
	return "", false
}
