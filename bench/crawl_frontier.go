package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/crawl"
)

const generatedPages = 1_000_000

// frontier crawls one seed with a million documents, and times each tenth.
func (b bench) frontier(ctx context.Context) error {
	site := httptest.NewServer(http.HandlerFunc(serveGeneratedPage))
	defer site.Close()
	out := filepath.Join(b.dir, "frontier")
	took, err := b.command(ctx, io.Discard, append(crawlArguments(out),
		"--max-documents", strconv.Itoa(generatedPages), site.URL+"/page/0.html")...)
	if err != nil {
		return err
	}
	rates, err := ratesByTenth(filepath.Join(out, crawl.LogName))
	if err != nil {
		return err
	}
	change := rates[len(rates)-1]/rates[0] - 1
	fmt.Fprintln(b.out, "frontier\ttime\tpeak memory\tdocuments a second, by tenth\tgoal\t")
	fmt.Fprintf(b.out, "%d documents\t%.0f s\t%d MB\t%.0f\tlast tenth %+.0f%%, %s: %s\t\n",
		generatedPages, took.time.Seconds(), took.megabytes, rates, 100*change,
		"within 20% and under 300 MB", verdict(math.Abs(change) <= 0.2 && took.megabytes < 300))
	return os.RemoveAll(out)
}

// serveGeneratedPage gives each page links to two new pages and to eight from all over
// the site so far. So the frontier grows to the end, and each tenth has the same work.
func serveGeneratedPage(w http.ResponseWriter, r *http.Request) {
	n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/page/"), ".html"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	random := rand.New(rand.NewPCG(uint64(n), 0))
	page := []byte("<!doctype html><title>A page</title><p>")
	for range 100 {
		page = append(strconv.AppendUint(page, random.Uint64N(1<<24), 36), ' ')
	}
	for i := range 10 {
		to := 2*n + 1 + i
		if i >= 2 {
			to = random.IntN(n + 1)
		}
		page = fmt.Appendf(page, `<a href="/page/%d.html">more</a>`, to)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(page) // The crawler's log shows what did not arrive.
}

func ratesByTenth(path string) (rates []float64, err error) {
	log, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	const tenth = generatedPages / 10
	var start time.Time
	documents, lines := 0, bufio.NewScanner(log)
	for lines.Scan() {
		text, rest, _ := strings.Cut(lines.Text(), "\t")
		at, err := time.Parse(time.RFC3339, text)
		switch {
		case err != nil:
			return nil, err
		case start.IsZero():
			start = at
		}
		if !strings.HasPrefix(rest, "200\t") {
			continue
		}
		if documents++; documents%tenth == 0 {
			rates, start = append(rates, tenth/at.Sub(start).Seconds()), at
		}
	}
	if documents != generatedPages {
		return nil, errors.Join(fmt.Errorf("%d documents were taken", documents), lines.Err())
	}
	return rates, nil
}
