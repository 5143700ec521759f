package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"

	"github.com/waadmin/waadmin/internal/crawl"
)

const (
	simulatedDomains = 10_000
	// The limits of documents of the two steps.
	firstLimit, lastLimit = 10, 50
	largePages            = 30
	// No page links here, so that any address captured twice in a step is a fault.
	landingPath = "/welcome"
)

// domain is a simulated one, with what its harvest must come to.
type domain struct {
	name  string
	pages int
	dead  bool
	// original is the domain that this one redirects to or, if it has pages, copies.
	original string
}

// Each name directly under localhost is a registered domain of its own.
func domainName(i int) string { return label(i) + ".localhost" }

func newDomain(i int) domain {
	d := domain{name: domainName(i)}
	switch i % 20 {
	case 0, 1:
		d.pages = largePages
	case 2:
		d.pages = 10 * lastLimit
	case 3:
		d.original = domainName(i - 3)
		d.name, d.pages = "copy-of-"+d.original, largePages
	case 4, 5:
		d.original = domainName(i + 10)
	case 6, 7:
		d.dead = true
	default:
		d.pages = 1 + i%7
	}
	return d
}

// outcome is a seed's result in one step.
type outcome struct {
	stop      crawl.Stop
	documents int
	alias     bool
}

func (d domain) outcomes() []outcome {
	switch {
	case d.dead:
		return []outcome{{stop: crawl.Unreachable}}
	case d.pages == 0:
		return []outcome{{crawl.Moved, 2, true}}
	case d.original != "":
		return []outcome{{crawl.DocumentLimit, firstLimit, true}}
	case d.pages <= firstLimit:
		return []outcome{{crawl.Finished, d.pages, false}}
	}
	first := outcome{crawl.DocumentLimit, firstLimit, false}
	if d.pages <= lastLimit {
		return []outcome{first, {crawl.Finished, d.pages, false}}
	}
	return []outcome{first, {crawl.DocumentLimit, lastLimit, false}}
}

// country is all the domains, on one server.
type country struct {
	*httptest.Server
	domains map[string]domain
}

func newCountry() *country {
	c := &country{domains: map[string]domain{}}
	for i := range simulatedDomains {
		d := newDomain(i)
		c.domains[d.name] = d
	}
	c.Server = httptest.NewServer(c)
	return c
}

func (c *country) home(name string) string {
	return strings.Replace(c.URL, "127.0.0.1", name, 1) + "/"
}

func (c *country) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, _, _ := net.SplitHostPort(r.Host)
	number, err := strconv.Atoi("0" + r.URL.Path[1:])
	switch d, known := c.domains[name]; {
	case d.dead || !known:
		panic(http.ErrAbortHandler)
	case r.URL.Path == landingPath:
		d.writePage(w, d.pages)
	case err != nil:
		http.NotFound(w, r)
	case d.pages == 0:
		http.Redirect(w, r, c.home(d.original)+landingPath[1:], http.StatusMovedPermanently)
	default:
		d.writePage(w, number)
	}
}

// writePage links the pages as a tree. A copy's are the very same as its original's.
func (d domain) writePage(w http.ResponseWriter, number int) {
	title := strings.TrimPrefix(d.name, "copy-of-")
	fmt.Fprintf(w, "<html><title>%s, page %d</title><a href=/>Home</a>", title, number)
	for next := 4*number + 1; next <= 4*number+4 && next < d.pages; next++ {
		fmt.Fprintf(w, "<a href=/%d>More</a>", next)
	}
	fmt.Fprint(w, strings.Repeat("<p>Příliš žluťoučký kůň úpěl ďábelské ódy.", 40))
}
