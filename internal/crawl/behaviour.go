package crawl

import (
	"cmp"
	"slices"
	"time"

	"github.com/waadmin/waadmin/internal/weburl"
)

// BuiltIns lists the behaviours that a browser has on every page, in their order.
func BuiltIns() []string {
	return []string{"consent", "scroll", "more", "tabs", "images", "media"}
}

// Browsing is how a browser treats pages. What is 0 takes the default.
type Browsing struct {
	// Tabs is how many pages a job has open at once.
	Tabs int `json:"tabs,omitempty"`
	// PageTime is for a page to load, and BehaviourTime for each behaviour on it.
	PageTime      time.Duration `json:"page_time_ns,omitempty"`
	BehaviourTime time.Duration `json:"behaviour_time_ns,omitempty"`
	// Without turns off those of the BuiltIns.
	Without []string `json:"without,omitempty"`
}

// Filled puts the defaults in.
func (b Browsing) Filled() Browsing {
	b.Tabs = cmp.Or(b.Tabs, 4)
	b.PageTime = cmp.Or(b.PageTime, 30*time.Second)
	b.BehaviourTime = cmp.Or(b.BehaviourTime, 30*time.Second)
	return b
}

// Does reports whether one of the BuiltIns is on.
func (b Browsing) Does(builtIn string) bool { return !slices.Contains(b.Without, builtIn) }

// Behaviour is what a browser does on the pages of one site. It has one of Steps, Script
// and Browsertrix.
type Behaviour struct {
	Name  string
	Scope weburl.Scope
	Time  time.Duration
	Steps []Step
	// Script is the body of an async generator function.
	Script string
	// Browsertrix is a class or a recorded flow, for that engine alone.
	Browsertrix string
}

// Step is one thing to do on a page.
type Step struct {
	Do Action `json:"do" form:"do"`
	// What is a text or a CSS selector to Click, a text or seconds to Pause for, or how
	// often to Repeat.
	What string `json:"what" form:"what"`
}

// Action is the kind of a step.
type Action string

// The actions.
const (
	Click  Action = "click"
	Pause  Action = "wait"
	Scroll Action = "scroll"
	// Repeat does the steps since the last Repeat again, until a Click finds nothing.
	Repeat Action = "repeat"
)

// Actions lists them all.
func Actions() []Action { return []Action{Click, Pause, Scroll, Repeat} }

// Deed is something that a behaviour did, or that befell it.
type Deed struct {
	Behaviour string `json:"behaviour"`
	// Did is the last part of a text's key, and What fills it in.
	Did  string `json:"did"`
	What string `json:"what"`
}
