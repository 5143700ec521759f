// Package acltest makes up rules and captures, and judges them the naive way.
package acltest

import (
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Capture is an address at a time.
type Capture struct {
	URL weburl.URL
	At  time.Time
}

// Case is a set of rules, and captures to try them on.
type Case struct {
	Grants   []acl.Grant
	Blocks   []acl.Block
	Captures []Capture
}

// Shows reports whether the archive shows the capture to the pywb user.
func (c Case) Shows(capture Capture, user string) bool {
	aliases, at := capture.URL.Aliases(), capture.At
	closes := func(s weburl.Scope) bool { return slices.ContainsFunc(aliases, s.Covers) }
	opens := func(s weburl.Scope) bool { return s.Covers(capture.URL) }
	within := func(from, before *time.Time) bool {
		return (from == nil || !at.Before(*from)) && (before == nil || at.Before(*before))
	}
	if slices.ContainsFunc(c.Blocks, func(b acl.Block) bool {
		return closes(b.Scope) && within(b.From, b.Before)
	}) {
		return false
	}
	return user == acl.ReadingRoomUser || slices.ContainsFunc(c.Grants, func(g acl.Grant) bool {
		return slices.ContainsFunc(g.Scopes, opens) && !slices.ContainsFunc(g.Exclusions, closes) &&
			within(nil, g.Before)
	})
}

// Users are the public, the reading room and a user whom the file does not know.
func Users() []string { return []string{"", acl.ReadingRoomUser, "guest"} }

// World is what cases are made of.
type World struct {
	hosts, segments, queries []string
	step                     time.Duration
	dated, awkward           bool
}

// Ordinary has no ports, parameters or dates, and closes no query and no letter beyond ASCII.
func Ordinary() World {
	return World{
		hosts: []string{
			"example.cz", "example.cz", "www.example.cz", "a.example.cz", "notexample.cz",
			"example2.cz", "example-a.cz", "example.com",
		},
		segments: []string{"blog", "blog", "blog2", "Blog", "blog!", "a", "a,b", "č", ""},
		queries:  []string{"", "", "", "?", "?x", "?x=1&y", "?y&x=1"},
		step:     time.Second,
	}
}

// Dated is Ordinary with dates.
func Dated() World {
	w := Ordinary()
	w.dated = true
	return w
}

// Awkward has all that the format cannot say.
func Awkward() World {
	w := Dated()
	w.step, w.awkward = time.Second/2, true
	w.hosts = []string{
		"example.cz", "example.cz", "example.cz", "example.cz:8080", "example.cz:808", "a.example.cz",
		"a.example.cz:8080", "example.czech", "example.c", "localhost", "a.localhost", "cz",
		"localhost:8080", "127.0.0.1", "127.0.0.1:8080", "[::1]", "a.*",
	}
	w.segments = append(w.segments, "blog;p", "a;p", ";p", ".;p", "blog%3Bp", "blog%3Fx", "a%23",
		"Č", "c\u030c")
	w.queries = append(w.queries, "?x;p", "?x=/a", "?x&gclid=1", "?utm_id&x")
	return w
}

// Cases draws rules and captures that often meet.
func (w World) Cases() *rapid.Generator[Case] {
	scopes := rapid.Custom(w.scope)
	closings := scopes.Filter(func(s weburl.Scope) bool {
		return w.awkward || len(s.OtherSpellings()) == 0 && (s.Kind != weburl.Page || !s.URL.HasQuery())
	})
	grant := rapid.Custom(func(t *rapid.T) acl.Grant {
		return acl.Grant{
			Scopes:     rapid.SliceOfN(scopes, 1, 3).Draw(t, "scopes"),
			Exclusions: rapid.SliceOfN(closings, 0, 2).Draw(t, "exclusions"),
			Before:     w.bound(t),
		}
	})
	block := rapid.Custom(func(t *rapid.T) acl.Block {
		return acl.Block{Scope: closings.Draw(t, "scope"), From: w.bound(t), Before: w.bound(t)}
	})
	capture := rapid.Custom(func(t *rapid.T) Capture { return Capture{w.url(t), w.moment(t)} })
	return rapid.Custom(func(t *rapid.T) Case {
		return Case{
			Grants:   rapid.SliceOfN(grant, 0, 5).Draw(t, "grants"),
			Blocks:   rapid.SliceOfN(block, 0, 3).Draw(t, "blocks"),
			Captures: rapid.SliceOfN(capture, 60, 60).Draw(t, "captures"),
		}
	})
}

func (w World) url(t *rapid.T) weburl.URL {
	path := rapid.SliceOfN(rapid.SampledFrom(w.segments), 0, 3).Draw(t, "path")
	return weburl.MustParse("http://" + rapid.SampledFrom(w.hosts).Draw(t, "host") + "/" +
		strings.Join(path, "/") + rapid.SampledFrom(w.queries).Draw(t, "query"))
}

func (w World) scope(t *rapid.T) weburl.Scope {
	return weburl.Scope{Kind: rapid.SampledFrom(weburl.ScopeKinds()).Draw(t, "kind"), URL: w.url(t)}
}

func (w World) moment(t *rapid.T) time.Time {
	start := time.Date(2020, 1, 1, 0, 0, 0, 0, time.FixedZone("", 3600))
	return start.Add(time.Duration(rapid.IntRange(0, 6).Draw(t, "steps")) * w.step)
}

func (w World) bound(t *rapid.T) *time.Time {
	if !w.dated || rapid.Bool().Draw(t, "unbounded") {
		return nil
	}
	return new(w.moment(t))
}
