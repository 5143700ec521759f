package crawl

import (
	"cmp"
	"slices"
	"strings"
)

// Engine names a backend.
type Engine string

// The engines.
const (
	// Native is the built-in HTTP crawler.
	Native Engine = "native"
	// Browser shows every page in Chromium, and Mixed those that need scripts.
	Browser     Engine = "browser"
	Mixed       Engine = "mixed"
	Heritrix    Engine = "heritrix"
	Browsertrix Engine = "browsertrix"
	// Hand is a person in a remote browser. No preset has it.
	Hand Engine = "hand"
)

// Engines lists those that a preset can have.
func Engines() []Engine { return []Engine{Native, Mixed, Browser, Heritrix, Browsertrix} }

// IsOutside reports whether the engine is another program, which cannot ask the archive
// for duplicates, and may go on when its worker dies.
func (e Engine) IsOutside() bool { return e == Heritrix || e == Browsertrix }

// RunsScripts reports whether the engine has a browser.
func (e Engine) RunsScripts() bool { return e == Browser || e == Mixed || e == Browsertrix }

// Unsupported names the settings that the engine cannot honour, as a preset's form does.
func (s Settings) Unsupported() (names []string) {
	outside, browsertrix := s.Engine.IsOutside(), s.Engine == Browsertrix
	for name, refused := range map[string]bool{
		"conditional":    s.Conditional && outside,
		"link_keywords":  len(s.Keywords) > 0 && outside,
		"same_server":    s.SameServer && outside,
		"bandwidth":      s.Bandwidth > 0 && outside,
		"per_address":    cmp.Or(s.PerAddress, DefaultPerAddress) != DefaultPerAddress && outside,
		"extra_hops":     s.ExtraHops > 0 && s.Engine == Heritrix,
		"file_megabytes": s.MaxFileBytes != DefaultSettings().MaxFileBytes && browsertrix,
	} {
		if refused {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Health is how one engine is doing.
type Health struct {
	Engine Engine
	// Name tells the engines of one kind apart. It is empty for a worker's own.
	Name    string
	Version string
	// Trouble is why it cannot work, and Warning the last part of a text's key. Both may be empty.
	Trouble, Warning string
	// Jobs are at work on it. Capacity is 0 where only the worker limits them.
	Jobs, Capacity int
}

// NotNow is a backend's error for a job that must wait, through no fault of its own.
type NotNow struct {
	Reason Wait
	Detail string
}

func (e NotNow) Error() string {
	return strings.TrimSuffix(strings.ReplaceAll(string(e.Reason), "-", " ")+": "+e.Detail, ": ")
}

// Wait is what a job waits for.
type Wait string

// The reasons to wait.
const (
	EngineMissing  Wait = "engine-missing"
	EnginesBusy    Wait = "engines-busy"
	EngineAway     Wait = "engine-away"
	RateLimited    Wait = "rate-limited"
	ProfileExpired Wait = "profile-expired"
)
