package native

import (
	"math"

	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/format/links"
)

const (
	// maxDepth ends the chain where a missing image is answered with a page.
	maxDepth = 5
	// maxGuessDepth leaves a guessed page room for its style sheet and that one's images.
	maxGuessDepth = maxDepth - 2
)

// follow opens what a reply leads to.
func (s *seed) follow(t *task, o *outcome) {
	if !o.location.IsZero() {
		s.redirect(t, s.target(t, o))
	}
	for _, link := range o.links {
		state := s.frontier.state(s.keyOf(link.fingerprint))
		if state != unseen && link.kind == links.Anchor {
			if trap, is := traps.SessionTrap(link.url); is {
				s.escape(trap)
			}
		}
		switch {
		case state >= opened:
		case link.kind == links.Anchor:
			if state == unseen && s.Verdict != crawl.Moved {
				s.followLink(t, link)
			}
		case link.kind == links.Refresh && t.role == roleSeed:
			// Without its target, the seed would replay as an empty page.
			s.redirect(t, t.next(link.url, roleEmbed, stepRedirect))
		case link.kind == links.Refresh:
			s.redirect(t, t.next(link.url, t.role, stepRedirect))
		case link.kind == links.Embed && t.depth < maxDepth,
			link.kind == links.Guess && t.depth < maxGuessDepth && state == unseen:
			s.embed(t, link)
		}
	}
}

func (s *seed) embed(from *task, link link) {
	step, marks := stepEmbed, marks(0)
	if link.kind == links.Guess {
		step, marks = stepGuess, guessed
		if _, isTrap := traps.Obvious(link.url); isTrap {
			return
		}
	}
	t := from.next(link.url, roleEmbed, step)
	t.depth, t.marks = t.depth+1, marks
	s.add(t)
}

func (s *seed) followLink(from *task, link link) {
	beside := from.besideOn(link.url)
	covered := beside != 0 || s.covers(link.url)
	extra := int(from.outside) < min(s.settings.ExtraHops, math.MaxUint8) ||
		link.hasKeyword && from.outside == 0
	maybe := !covered && s.settings.SameServer && !s.isOwnHost(link.url)
	if !covered && !extra && !maybe {
		if s.refused != nil {
			s.refuse(from.next(link.url, roleLink, stepLink), "outside the scope")
		}
		return
	}
	t := from.next(link.url, roleLink, stepLink)
	if s.turnsAway(t) {
		return
	}
	t.depth, t.outside = 0, from.outside+1
	switch {
	case covered:
		t.marks, t.outside = inside|beside, 0
	case maybe:
		if t.flip(candidate); extra {
			t.marks |= wanted
		}
		if s.frontier.state(t.key) != unseen {
			return
		}
	}
	if trap, admitted := s.watch.Admit(t.url); admitted {
		s.postpone(t)
	} else {
		s.frontier.set(t.key, trapped)
		s.refuse(t, "a trap: "+trap.Kind)
		s.escape(trap)
	}
}
