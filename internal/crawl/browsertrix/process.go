package browsertrix

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/waadmin/waadmin/internal/crawl"
)

const (
	pollEvery = 500 * time.Millisecond
	// stopPatience is how long the crawler may take to finish its open pages.
	stopPatience = 200 * time.Second
	// killPatience is how long it has after the second signal.
	killPatience = 30 * time.Second
	// silence is how long its log may say nothing, beyond the time that a page may take.
	silence = 5 * time.Minute
)

// logLine is one of the crawler's. Details is not always an object.
type logLine struct {
	Level   string          `json:"logLevel"`
	Context string          `json:"context"`
	Message string          `json:"message"`
	Details json.RawMessage `json:"details"`
}

// account is what the crawler's log has said.
type account struct {
	mu      sync.Mutex
	rest    []byte
	heard   int
	queued  int64
	atLimit bool
	// trouble is its last word on an error.
	trouble string
	// failed are the pages that it has given up, with the cause.
	failed [][2]string
}

const longestLine = 1 << 20

// Write takes the crawler's standard output and error.
func (a *account) Write(p []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.heard++
	for a.rest = append(a.rest, p...); ; {
		line, rest, whole := bytes.Cut(a.rest, []byte("\n"))
		if !whole {
			a.rest = slices.Clone(a.rest[:min(len(a.rest), longestLine)])
			return len(p), nil
		}
		a.read(line)
		a.rest = rest
	}
}

func (a *account) read(text []byte) {
	var line logLine
	if json.Unmarshal(text, &line) != nil {
		// Docker and Podman say in plain text what keeps them from starting it.
		a.trouble = cmp.Or(strings.TrimSpace(string(text)), a.trouble)
		return
	}
	var details struct {
		Crawled, Total, Failed, Excluded int64
		Limit                            struct{ Hit bool }
		Page, URL, Msg                   string
	}
	_ = json.Unmarshal(line.Details, &details) // What does not fit stays empty.
	switch {
	case line.Context == "crawlStatus" && line.Message == "Crawl statistics":
		a.queued = max(details.Total-details.Crawled-details.Failed-details.Excluded, 0)
		a.atLimit = details.Limit.Hit
	case line.Context == "pageStatus" && strings.HasSuffix(line.Message, "retry limit reached"):
		cause := cmp.Or(details.Msg, strings.TrimSuffix(line.Message, ": retry limit reached"))
		a.failed = append(a.failed, [2]string{cmp.Or(details.Page, details.URL), cause})
	case line.Level == "fatal", line.Level == "interrupt", line.Level == "error" && a.trouble == "":
		a.trouble = line.Message
	}
}

func (a *account) progress() (heard int, queued int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.heard, a.queued
}

// follow runs the command to its end, and gives its exit code. It stops the crawler
// when poll says so, gently at first, or when its log has been silent for too long.
func follow(
	command *exec.Cmd, log *account, clock clockwork.Clock, longestSilence time.Duration,
	poll func() (stop bool),
) (code int, _ error) {
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return 0, crawl.NotNow{Reason: crawl.EngineMissing, Detail: err.Error()}
	}
	ended := make(chan struct{})
	go func() {
		_ = command.Wait() // The exit code says all.
		close(ended)
	}()
	polls := time.NewTicker(pollEvery) // The crawler's pace is the real clock's.
	defer polls.Stop()
	s, heard, heardAt := stopper{command: command}, 0, clock.Now()
	for {
		select {
		case <-ended:
			return command.ProcessState.ExitCode(), nil
		case <-polls.C:
		}
		if now, _ := log.progress(); now != heard {
			heard, heardAt = now, clock.Now()
		}
		if stop := poll(); stop || s.signals > 0 || clock.Since(heardAt) > longestSilence {
			s.press(clock.Now())
		}
	}
}

// stopper asks the crawler to finish its pages, then to stop at once, and then kills it.
type stopper struct {
	command *exec.Cmd
	signals int
	next    time.Time
}

func (s *stopper) press(now time.Time) {
	if now.Before(s.next) {
		return
	}
	// Each may find the process gone.
	switch s.signals++; s.signals {
	case 1:
		_, s.next = s.command.Process.Signal(syscall.SIGTERM), now.Add(stopPatience)
	case 2:
		_, s.next = s.command.Process.Signal(syscall.SIGTERM), now.Add(killPatience)
	default:
		_ = s.command.Cancel()
	}
}
