package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/crawl/heritrix/heritrixtest"
)

// heritrix sets our HTTP crawler beside it, with one manual on each address.
func (b bench) heritrix(ctx context.Context) error {
	all, stop, err := b.serveDocumentation(ctx)
	if err != nil {
		return err
	}
	defer stop()
	seeds := slices.Concat(all[:loopbackAddresses/2], all[len(all)-loopbackAddresses/2:])
	out := filepath.Join(b.dir, "crawl")
	arguments := slices.Concat(crawlArguments(out), seeds)
	theirs, err := b.crawlWithHeritrix(ctx, out, arguments)
	if err != nil {
		return err
	}
	ours, err := measureCrawl(ctx, out, b.binary, arguments)
	if err != nil {
		return err
	}
	speed, missed := ours.rate()/theirs.rate(), ours.missedOf(theirs)
	share := float64(ours.megabytes) / float64(theirs.megabytes)
	fmt.Fprintln(b.out, "crawl\tdocuments\tWARC\ttime\tCPU\tdocuments a second\tgoal\t")
	b.printHaul("Heritrix", theirs, fmt.Sprintf("%d MB", theirs.megabytes))
	b.printHaul("waadmin", ours, fmt.Sprintf(
		"%.1f times, at least 3: %s; %d MB, %.0f%%, at most 20: %s; misses %d: %s",
		speed, verdict(speed >= 3), ours.megabytes, 100*share, verdict(share <= 0.2),
		missed, verdict(missed == 0)))
	return nil
}

// withoutGuesses spares Heritrix the requests for words in scripts, which bring no document.
var withoutGuesses = strings.NewReplacer(
	`<ref bean="extractorJs"/>`, "",
	`p:ignoreFormActionUrls="true"`,
	`p:ignoreFormActionUrls="true" p:extractJavascript="false" p:extractValueAttributes="false"`,
)

// crawlWithHeritrix counts only the time from its first document to its last.
func (b bench) crawlWithHeritrix(
	ctx context.Context, out string, arguments []string,
) (haul, error) {
	template := filepath.Join(b.dir, "template.cxml")
	err := os.WriteFile(template, []byte(withoutGuesses.Replace(heritrix.UsualTemplate)), 0o600)
	_, free, failure := listenLines(ctx)
	if err := cmp.Or(err, failure); err != nil {
		return haul{}, err
	}
	_, port, _ := strings.Cut(free[0], ":")
	engine := heritrixtest.Engine{
		Script: "scripts/heritrix.sh", Dir: filepath.Join(b.dir, "heritrix"), Port: port,
	}
	if err := engine.Start(ctx); err != nil {
		return haul{}, err
	}
	h, err := measureCrawl(ctx, out, b.binary, slices.Concat(arguments, []string{
		"--engine", "heritrix", "--heritrix", engine.Address, "--heritrix-template", template,
	}))
	engine.Kill()
	h.time, h.megabytes = h.last.Sub(h.first), peakOf(engine.Cmd)
	h.cpu = engine.ProcessState.UserTime() + engine.ProcessState.SystemTime()
	return h, err
}

const mixedPages, scriptedEvery = 200, 20

// mixed sets that engine beside the browser alone.
func (b bench) mixed(ctx context.Context) error {
	site := httptest.NewServer(http.HandlerFunc(serveMostlyPlain))
	defer site.Close()
	out := filepath.Join(b.dir, "crawl")
	crawl := func(engine string) (haul, error) {
		arguments := append(crawlArguments(out), "--engine", engine, site.URL)
		return measureCrawl(ctx, out, b.binary, arguments)
	}
	whole, err := crawl("browser")
	if err != nil {
		return err
	}
	mixed, err := crawl("mixed")
	if err != nil {
		return err
	}
	speed, missed := whole.time.Seconds()/mixed.time.Seconds(), mixed.missedOf(whole)
	fmt.Fprintln(b.out, "engine\tdocuments\tWARC\ttime\tCPU\tdocuments a second\tgoal\t")
	b.printHaul("browser", whole, "")
	b.printHaul("mixed", mixed, fmt.Sprintf("%.1f times, at least 5: %s; misses %d: %s",
		speed, verdict(speed >= 5), missed, verdict(missed == 0)))
	return nil
}

// serveMostlyPlain is a tree of pages, which all load a script that adds nothing. One in
// twenty has its content from a request.
func serveMostlyPlain(w http.ResponseWriter, r *http.Request) {
	n, err := strconv.Atoi(cmp.Or(r.URL.Path[1:], "0"))
	if err != nil {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `"`, r.URL.Path[1:2], `"`)
		return
	}
	fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><script src="/menu.js"></script>`)
	for child := 5*n + 1; child <= 5*n+5 && child < mixedPages; child++ {
		fmt.Fprintf(w, `<a href="/%d">Page %[1]d</a> `, child)
	}
	if n%scriptedEvery != scriptedEvery-1 {
		fmt.Fprint(w, "<p>", strings.Repeat(fmt.Sprintf("This is page %d. ", n), 40))
		return
	}
	fmt.Fprintf(w, `<div id="app"></div><script>
		fetch("data" + %d).then((r) => r.text()).then((text) => app.append(text))</script>`, n)
}
