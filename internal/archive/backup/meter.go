package backup

import (
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// meter counts the bytes that are written to it.
type meter struct{ atomic.Int64 }

func (m *meter) Write(p []byte) (int, error) {
	m.Add(int64(len(p)))
	return len(p), nil
}

// over counts the work on a file as its size, however often it was read.
func (m *meter) over(size int64, work func() error) error {
	defer m.Store(m.Load() + size)
	return work()
}

// watch calls show at once, and then a few times a second until stop.
func (w Watcher) watch(show func()) (stop func()) {
	var showing sync.WaitGroup
	ticker, stopped := w.Clock.NewTicker(250*time.Millisecond), make(chan struct{})
	show()
	showing.Go(func() {
		for {
			select {
			case <-ticker.Chan():
				show()
			case <-stopped:
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopped)
		showing.Wait()
	}
}

func (w Watcher) count(step Step, total int64) (_ *meter, stop func()) {
	m := new(meter)
	return m, w.watch(func() { w.Progress(step, min(m.Load(), total), total) })
}

func (w Watcher) growth(step Step, file *os.File) (stop func()) {
	return w.watch(func() {
		if info, err := file.Stat(); err == nil {
			w.Progress(step, info.Size(), 0)
		}
	})
}
