package acl

import (
	"strings"

	"github.com/waadmin/waadmin/internal/weburl"
)

type effect int

// At one key, what closes comes first, so that a grant sees all that is in its way.
const (
	blocks effect = iota
	excludes
	opens
	startsTopLevel
)

// mark is the effect of a rule on the keys that a pattern matches.
type mark struct {
	pattern
	effect effect
	source *source
	grant  *grantState // Of a mark that opens or excludes.
	closed period      // Of a mark that blocks.
}

// plan gathers the marks of all rules.
type plan struct {
	marks  []mark
	losses losses
}

func (p *plan) addGrant(g Grant) {
	state := &grantState{before: forever}
	if g.Before != nil {
		state.before = closedPeriod(g.Before, nil).from
	}
	for _, scope := range g.Scopes {
		p.addOpening(&source{g.Name, scope}, state)
	}
	for _, scope := range g.Exclusions {
		p.addClosing(mark{effect: excludes, source: &source{g.Name, scope}, grant: state})
	}
}

func (p *plan) addOpening(from *source, grant *grantState) {
	if !opensAnything(from.scope) {
		return
	}
	shape := shapeOf(from.scope)
	if !p.add(mark{effect: opens, source: from, grant: grant}, shape.inside()) {
		p.losses.add(from, BareHost)
	} else if shape.isDomainWithPort() {
		p.losses.add(from, DomainPort)
	}
	if grant.before != forever {
		p.losses.add(from, Dated)
	}
}

// A scope of no known kind, or too long to be matched, covers no address.
func opensAnything(s weburl.Scope) bool { return !s.URL.IsZero() && s.Covers(s.URL) }

func (p *plan) addBlock(b Block) {
	if b.From != nil && b.Before != nil && !b.From.Before(*b.Before) {
		return
	}
	closed := closedPeriod(b.From, b.Before)
	m := mark{effect: blocks, source: &source{b.Name, b.Scope}, closed: closed}
	p.addClosing(m)
	if closed != always {
		p.losses.add(m.source, Dated)
	}
	if closed.hasTwoDates() {
		p.losses.add(m.source, SeveralDates)
	}
}

func (p *plan) addClosing(m mark) {
	shape, spellings := shapeOf(m.source.scope.Folded()), m.source.scope.OtherSpellings()
	patterns := shape.around()
	for _, start := range spellings {
		patterns = append(patterns, pattern{key: start})
	}
	switch kept := p.add(m, patterns); {
	case kept && shape.isDomainWithPort():
		p.losses.add(m.source, DomainPort)
	case kept && strings.Contains(shape.path, "?"):
		p.losses.add(m.source, OtherQuery)
	case kept && len(spellings) > 0:
		p.losses.add(m.source, OtherSpelling)
	}
}

// add reports whether it kept every pattern. What it leaves out, the fence closes.
func (p *plan) add(m mark, patterns []pattern) bool {
	all := true
	for _, m.pattern = range patterns {
		if topLevelOf(m.key) == "" {
			all = false
			continue
		}
		p.marks = append(p.marks, m)
	}
	return all
}

// addTopLevels gives the reading room the usual top-level domains and those of the rules.
func (p *plan) addTopLevels() map[string]bool {
	topLevels := usualTopLevels()
	for _, m := range p.marks {
		topLevels[topLevelOf(m.key)] = true
	}
	for key := range topLevels {
		p.marks = append(p.marks, mark{pattern: pattern{key: key}, effect: startsTopLevel})
	}
	return topLevels
}
