package browsing

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	usualSeconds, maxSeconds = 30, 600
	maxRepeats               = 1000
)

// BehaviourDetails are a behaviour as it is filled in.
type BehaviourDetails struct {
	Name    string           `form:"name" validate:"required,line,max=200"`
	URL     string           `form:"url"`
	Scope   weburl.ScopeKind `form:"scope"`
	Seconds string           `form:"seconds"`
	// Steps without an action are passed over.
	Steps []crawl.Step `form:"steps" validate:"max=50"`
	Code  string       `form:"code" validate:"text,max=500000"`

	// Try asks to have it tried on Page, or else at URL, with that profile if any.
	Try     bool   `form:"try"`
	Page    string `form:"page"`
	Profile int64  `form:"profile"`
	Version int64  `form:"version"`
}

// Details gives the behaviour for editing.
func (b Behaviour) Details() BehaviourDetails {
	in := BehaviourDetails{
		Name: b.Name, Scope: b.Scope.Kind, Steps: slices.Clone(b.Steps), Code: b.Code(),
		Seconds: fmt.Sprint(cmp.Or(b.Time.Seconds(), usualSeconds)), Version: b.Version,
	}
	if !b.Scope.URL.IsZero() {
		in.URL = b.Scope.URL.String()
	}
	return in
}

func (in BehaviourDetails) read(old Behaviour) (Behaviour, fault.Invalid) {
	problems := fault.Check(in)
	b := Behaviour{ID: old.ID, Kind: old.Kind, Version: in.Version}
	b.Name = in.Name
	b.Scope, _ = problems.Closest("url", in.URL, in.Scope)
	seconds := problems.Count("seconds", in.Seconds, maxSeconds)
	b.Time = time.Duration(cmp.Or(seconds, usualSeconds)) * time.Second
	if b.setCode(in.Code); b.Kind == Steps {
		b.Steps = readSteps(problems, in.Steps)
	} else {
		b.checkCode(problems)
	}
	return b, problems
}

func readSteps(problems fault.Invalid, typed []crawl.Step) (steps []crawl.Step) {
	for i, s := range typed {
		field := fmt.Sprintf("steps[%d].", i)
		switch {
		case s == crawl.Step{}:
			continue
		case !slices.Contains(crawl.Actions(), s.Do):
			problems.Add(field+"do", "choose")
		case s.Do == crawl.Scroll:
			s.What = ""
		case s.What == "" || len(s.What) > 500 || crawl.Printable(s.What) != s.What:
			problems.Add(field+"what", "step_what")
		case s.Do == crawl.Repeat:
			s.What = strconv.Itoa(problems.Count(field+"what", s.What, maxRepeats))
			if len(steps) == 0 || steps[len(steps)-1].Do == crawl.Repeat {
				problems.Add(field+"do", "nothing_to_repeat")
			}
		}
		steps = append(steps, s)
	}
	if len(steps) == 0 && len(problems) == 0 {
		problems.Add(fault.Whole, "no_steps")
	}
	return steps
}

func (b Behaviour) checkCode(problems fault.Invalid) {
	source := b.Browsertrix
	if b.Kind == Script {
		source = browser.Generator(b.Script)
	}
	_, err := js.Parse(parse.NewInputString(source), js.Options{})
	switch mistake, isLocated := errors.AsType[*parse.Error](err); {
	case b.Code() == "":
		problems.Add("code", "required")
	case b.Kind == OfBrowsertrix && strings.HasPrefix(source, "{") && json.Valid([]byte(source)):
	case isLocated && b.Kind == Script && mistake.Line > strings.Count(b.Script, "\n")+1:
		problems.Add("code", "script_unfinished") // The mistake shows only in the wrapper.
	case isLocated:
		problems.Add("code", "script", mistake.Line, mistake.Message)
	case err != nil:
		problems.Add("code", "script", 1, err.Error())
	}
}

func (in BehaviourDetails) fields() audit.Fields {
	steps := postgres.Map(in.Steps, func(s crawl.Step) string { return string(s.Do) + " " + s.What })
	return audit.Fields{
		{"name", in.Name},
		{"url", in.URL},
		{"scope", string(in.Scope)},
		{"seconds", in.Seconds},
		{"behaviour_steps", strings.Join(steps, "\n")},
		{"code", in.Code},
	}
}
