package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/replay"
)

const (
	readers    = 8
	replayTime = 8 * time.Second
	filmBytes  = 1_000_000_000
)

// replay serves the Python manual under a contract, to readers who go round its pages or its
// images.
func (b bench) replay(ctx context.Context) error {
	var pages, images []string
	manual, err := b.writeSample(func(w *sampleWriter) error {
		return eachOfManual(func(name, body string) error {
			address := "http://docs.example/" + name
			if strings.HasSuffix(name, ".html") {
				pages = append(pages, address)
			} else if strings.HasSuffix(name, ".png") {
				images = append(images, address)
			}
			return w.reply(address, mime.TypeByExtension(filepath.Ext(name)), body)
		})
	})
	if err != nil {
		return err
	}
	pywb, stop, err := b.startPywb(ctx, manual)
	if err != nil {
		return err
	}
	defer stop()
	return b.serving(ctx, manual, func(ours string, _ *os.Process) error {
		fmt.Fprintln(b.out, "\nReplay, requests a second\twaadmin\tpywb\tgoal: 10 times")
		for _, kind := range []struct {
			name, modifier string
			addresses      []string
		}{{"rewritten pages", "mp_", pages}, {"images", "im_", images}} {
			var rates [2]float64
			for i, site := range []string{ours, pywb} {
				rates[i], err = load(
					ctx, site+replay.Timestamp(sampleTime)+kind.modifier+"/", kind.addresses,
				)
				if err != nil {
					return err
				}
			}
			fmt.Fprintf(b.out, "%d %s\t%.0f\t%.0f\t%.1f times: %s\n", len(kind.addresses), kind.name,
				rates[0], rates[1], rates[0]/rates[1], verdict(rates[0] >= 10*rates[1]))
		}
		return nil
	})
}

// load goes round the addresses in whole rounds, so that both servers send the same mix.
func load(ctx context.Context, prefix string, addresses []string) (perSecond float64, _ error) {
	client := &http.Client{
		Transport: &http.Transport{MaxIdleConnsPerHost: readers, DisableCompression: true},
	}
	defer client.CloseIdleConnections()
	var next atomic.Int64
	var group errgroup.Group
	start, total := time.Now(), int64(len(addresses))
	var last atomic.Int64
	last.Store(math.MaxInt64)
	timer := time.AfterFunc(replayTime, func() { last.Store((next.Load()/total + 1) * total) })
	defer timer.Stop()
	for range readers {
		group.Go(func() error {
			for n := next.Add(1); n <= last.Load(); n = next.Add(1) {
				if err := fetch(ctx, client, prefix+addresses[n%total], ""); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return float64(last.Load()) / time.Since(start).Seconds(), err
}

func fetch(
	ctx context.Context, client *http.Client, address, byteRange string,
) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	if byteRange != "" {
		request.Header.Set("Range", byteRange)
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s: %s", address, response.Status)
	}
	return postgres.Done(io.Copy(io.Discard, response.Body))
}

// noise cannot be compressed, like a video.
type noise struct{}

func (noise) ReadAt(p []byte, offset int64) (int, error) {
	for i := range p {
		x := uint64(offset+int64(i)) * 0x9e3779b97f4a7c15
		p[i] = byte((x ^ x>>29) * 0xbf58476d1ce4e5b9 >> 56)
	}
	return len(p), nil
}

func (b bench) video(ctx context.Context) error {
	const address = "http://docs.example/film.mp4"
	film, err := b.writeSample(func(w *sampleWriter) error {
		return w.write(address, io.NewSectionReader(noise{}, 0, filmBytes), 0)
	})
	if err != nil {
		return err
	}
	return b.serving(ctx, film, func(ours string, server *os.Process) error {
		idle, err := memoryOf(server, "VmHWM")
		var took [2]float64
		for i, byteRange := range []string{"", "bytes=900000000-900999999"} {
			start := time.Now()
			failure := fetch(ctx, http.DefaultClient, ours+"2024im_/"+address, byteRange)
			took[i], err = time.Since(start).Seconds(), cmp.Or(err, failure)
		}
		peak, failure := memoryOf(server, "VmHWM")
		mapped, unread := memoryOf(server, "RssFile")
		fmt.Fprintln(
			b.out, "\nVideo\twhole\tseek to 90%\tserver idle\tpeak\tof it the program's file\tgoal 50 MB",
		)
		fmt.Fprintf(
			b.out, "1 GB\t%.1f s\t%.1f s\t%d MB\t%d MB\t%d MB\t%s\n", took[0], took[1], idle, peak,
			mapped, verdict(peak < 50),
		)
		return cmp.Or(err, failure, unread)
	})
}

func memoryOf(p *os.Process, name string) (megabytes int, _ error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	if err != nil {
		return 0, err
	}
	_, kibibytes, _ := strings.Cut(string(status), name+":")
	_, err = fmt.Sscan(kibibytes, &megabytes)
	return megabytes * 1024 / 1_000_000, err
}
