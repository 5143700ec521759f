package heritrix

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/system/reach"
)

// build gives no proxy for a round that has nothing left to do.
func (r *run) build(ctx context.Context) (*reach.Proxy, error) {
	isNew := r.state.Name == ""
	if !isNew {
		if err := r.attach(ctx); err != nil {
			return nil, err
		}
		if r.roundHasEnded() {
			return nil, r.endRound(ctx)
		}
	}
	r.placing.Lock()
	defer r.placing.Unlock()
	if isNew {
		if err := r.startRound(ctx); err != nil {
			return nil, err
		}
		if err := r.attach(ctx); err != nil {
			return nil, err
		}
	} else if h := r.remote.health(ctx); h.Jobs >= h.Capacity {
		return nil, crawl.NotNow{Reason: crawl.EnginesBusy, Detail: h.Name}
	}
	proxy, err := r.remote.startProxy(ctx, r.gate.Dial)
	if err != nil {
		return nil, err
	}
	if err := r.configure(ctx, proxy.Address()); err != nil {
		proxy.Stop()
		return nil, err
	}
	return proxy, nil
}

func (r *run) configure(ctx context.Context, proxy netip.AddrPort) error {
	v := newValues(r.config.Config, r.job, r.state.Name, r.state.Seeds)
	v.ProxyHost, v.ProxyPort = escape(proxy.Addr().String()), proxy.Port()
	v.OutOfTime = r.state.OutOfTime
	// The engine's own count of the time also has what its launches took.
	v.MaxSeconds = int64(2 * (r.state.Elapsed + longestTurn).Seconds())
	var lines string
	for n, i := range r.state.Seeds {
		lines += r.tags[i] + "\n"
		v.Seeds[n].Dropped = r.ledger.HasEnded(i)
	}
	beans, err := render(r.job.Template, v)
	if err != nil {
		return err
	}
	return r.remote.build(ctx, map[string]string{"crawler-beans.cxml": beans, "seeds.txt": lines})
}

func (r *run) start(ctx context.Context) error {
	before, err := r.launches(ctx)
	if err != nil {
		return err
	}
	if len(before) > 0 {
		time.Sleep(time.Second) // A launch's folder is named by the second.
	}
	if err := r.remote.launch(ctx); err != nil {
		return err
	}
	after, err := r.launches(ctx)
	if err != nil || len(after) <= len(before) {
		return cmp.Or(err, errors.New("the launch has made no folder"))
	}
	r.launch, r.closed, r.dirty, r.unanswered = after[len(after)-1], 0, true, false
	return nil
}
