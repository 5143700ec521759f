package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// inFrames are the behaviours for what sites put in frames.
var inFrames = []string{"consent", "images", "media"}

// limited runs a behaviour for at most its time. Only a page that is lost is an error.
func (v *visit) limited(name string, limit time.Duration, do func(context.Context)) error {
	ctx, cancel := context.WithTimeout(v.tab.ctx, limit)
	defer cancel()
	if do(ctx); ctx.Err() == nil {
		return nil
	}
	v.note(name, "timeout", "")
	// The behaviour itself may be what never ends.
	brief, cancel := context.WithTimeout(v.tab.ctx, patience)
	defer cancel()
	_, _ = chromedp.Call(brief, runtime.TerminateExecution, cdp.Empty{})
	return cmp.Or(v.revive(), v.tab.ctx.Err())
}

func (v *visit) builtIn(name string) error {
	if !v.Does(name) {
		return nil
	}
	return v.limited(name, v.BehaviourTime, func(ctx context.Context) {
		frames := []cdp.FrameID{v.tab.top()}
		if slices.Contains(inFrames, name) {
			frames = v.tab.frames(ctx)
		}
		for _, frame := range frames {
			v.perform(ctx, name, frame, name)
		}
	})
}

// perform runs one of the script's own behaviours, and gives its last deed.
func (v *visit) perform(
	ctx context.Context, label string, frame cdp.FrameID, name string, args ...any,
) string {
	in, err := enter(ctx, frame)
	if err != nil {
		return ""
	}
	return v.drive(ctx, label, in, "crawler.begin("+call("behaviours."+name, args...)+")")
}

// drive takes a generator to its end, and lets the page come to rest after each of its deeds.
func (v *visit) drive(ctx context.Context, label string, in world, begin string) (last string) {
	_, err := evaluate[any](ctx, in, script()+begin)
	for err == nil {
		var deed *crawl.Deed
		if deed, err = evaluate[*crawl.Deed](ctx, in, call("next")); err == nil && deed == nil {
			return last
		} else if err == nil {
			v.note(label, deed.Did, deed.What)
			last = deed.Did
		}
		// Any error but a script's own means that the page has gone elsewhere.
		v.noteLinks(ctx, v.tab.top())
		v.tab.settle(ctx, nextRest)
	}
	if thrown, is := errors.AsType[scriptError](err); is {
		v.note(label, "failed", string(thrown))
	} else if ctx.Err() == nil {
		v.tab.settle(ctx, firstRest)
	}
	return last
}

// IsFor reports whether one of the behaviours would run on a page.
func IsFor(behaviours []crawl.Behaviour, u weburl.URL) bool {
	return slices.ContainsFunc(behaviours, func(b crawl.Behaviour) bool {
		return b.Browsertrix == "" && b.Scope.Covers(u)
	})
}

func (v *visit) ofSite(b crawl.Behaviour) error {
	if !IsFor([]crawl.Behaviour{b}, v.URL) {
		return nil
	}
	return v.limited(b.Name, b.Time, func(ctx context.Context) {
		if b.Script != "" {
			v.drive(ctx, b.Name, 0, "crawler.begin("+Generator(b.Script)+"(crawler))")
		} else {
			v.takeSteps(ctx, b)
		}
	})
}

// Generator is the function of which a behaviour's script is the body.
func Generator(body string) string { return "(async function* (page) {" + body + "\n})" }

// takeSteps takes each on its own, since any may lead to another page.
func (v *visit) takeSteps(ctx context.Context, b crawl.Behaviour) {
	take := func(steps []crawl.Step) (allFound bool) {
		allFound = true
		for _, s := range steps {
			if v.perform(ctx, b.Name, v.tab.top(), "step", s.Do, s.What) == "not_found" {
				allFound = false
			}
		}
		return allFound && ctx.Err() == nil
	}
	start := 0
	for i, s := range b.Steps {
		if s.Do != crawl.Repeat {
			continue
		}
		times, _ := strconv.Atoi(s.What)
		for n := 0; take(b.Steps[start:i]) && n < times; n++ {
			continue
		}
		start = i + 1
	}
	take(b.Steps[start:])
}
