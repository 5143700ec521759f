package heritrix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/format/warc"
)

// lostAfter is how long an engine may be away before its round starts again on another.
const lostAfter = 5 * time.Minute

// freest gives the healthy engine with the most room.
func (r *run) freest(ctx context.Context) (*Engine, error) {
	wait := crawl.NotNow{Reason: crawl.EngineMissing, Detail: "no --heritrix names one"}
	var best *Engine
	room := 0
	for i, h := range r.Health(ctx) {
		switch {
		case h.Trouble != "" && wait.Reason != crawl.EnginesBusy:
			wait = crawl.NotNow{Reason: crawl.EngineAway, Detail: h.Trouble}
		case h.Trouble == "" && h.Capacity-h.Jobs > room:
			best, room = r.config.Engines[i], h.Capacity-h.Jobs
		case h.Trouble == "":
			wait = crawl.NotNow{Reason: crawl.EnginesBusy}
		}
	}
	if best == nil {
		return nil, wait
	}
	return best, nil
}

// startRound keeps where the round will be before it is there, so that none is ever forgotten.
func (r *run) startRound(ctx context.Context) error {
	e, err := r.freest(ctx)
	if err != nil {
		return err
	}
	name := warc.UniqueName(r.job.Name, r.config.Clock.Now())
	r.state = state{
		Engine: e.Name, Name: "waadmin-" + strings.TrimPrefix(name, "waadmin-"), Seeds: r.nextRound(),
	}
	return r.ledger.Keep(ctx, r.state)
}

// attach finds the round's job at rest, and keeps whatever it has left. It makes a job that
// the engine does not have.
func (r *run) attach(ctx context.Context) error {
	i := slices.IndexFunc(r.config.Engines, func(e *Engine) bool { return e.Name == r.state.Engine })
	if i < 0 {
		return awayError{fmt.Errorf("this worker does not know the engine %s", r.state.Engine)}
	}
	r.remote, r.launch = remote{r.config.Engines[i], r.state.Name}, ""
	if r.state.Read == nil {
		r.state.Read = map[string]int64{}
	}
	err := r.remote.halt(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return r.remote.act(ctx, "", "create", "createpath", r.state.Name)
	} else if err != nil {
		return err
	}
	r.state.AwaySince = time.Time{}
	if launches, err := r.launches(ctx); len(launches) == 0 {
		return err
	}
	r.dirty = true
	err = r.collect(ctx, true, func() {})
	r.dirty = err != nil
	return err
}

// missEngine waits for an engine that is away, and in the end gives its round up.
func (r *run) missEngine(ctx context.Context, away awayError) error {
	now, wait := r.config.Clock.Now(), crawl.NotNow{Reason: crawl.EngineAway, Detail: away.Error()}
	switch since := r.state.AwaySince; {
	case r.dirty:
		return wait
	case r.roundHasEnded():
	case since.IsZero():
		r.state.AwaySince = now
		return cmp.Or[error](r.ledger.Keep(ctx, r.state), wait)
	case now.Sub(since) < lostAfter:
		return wait
	default:
		// With nowhere else to go, the round's checkpoint is worth more waiting.
		if other, _ := r.freest(ctx); other == nil {
			return wait
		}
	}
	r.state = state{}
	return nil
}
