package acl

import (
	"cmp"
	"slices"
	"strings"
)

// verdict says when the captures under a key are closed.
type verdict struct {
	public  period
	blocked period
}

// level is a key with its marks, and with what it inherits from shorter keys.
type level struct {
	verdict
	key   string
	marks []mark
	// block is the innermost of the blocks, and firm the time that they close
	// without the patterns that close too much, of which excess names one.
	block  *source
	firm   period
	excess Cause
}

// walk visits keys in order, and keeps the levels that are prefixes of the last.
type walk struct {
	levels []level
	grants openGrants
	losses *losses
}

// decide gives each key the verdict of all marks that match it. pywb obeys the
// longest matching key alone, and every other match is a prefix of that one.
func (p *plan) decide() (rules []rule) {
	slices.SortStableFunc(p.marks, func(a, b mark) int {
		return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.effect, b.effect))
	})
	w := walk{levels: []level{{}}, losses: &p.losses}
	for rest := p.marks; len(rest) > 0; {
		key, n := rest[0].key, 1
		for n < len(rest) && rest[n].key == key {
			n++
		}
		outer := w.leaveFor(key)
		inner := w.enter(outer, rest[:n])
		if outer.key == "" || inner.verdict != outer.verdict {
			rules = append(rules, rule{key, inner.verdict})
		}
		rest = rest[n:]
	}
	return rules
}

// leaveFor undoes the levels that do not match the key, and gives the next one.
func (w *walk) leaveFor(key string) level {
	for {
		last := w.levels[len(w.levels)-1]
		if strings.HasPrefix(key, last.key) {
			return last
		}
		for _, m := range slices.Backward(last.marks) {
			if m.grant != nil {
				w.grants.count(&m, -1)
			}
		}
		w.levels = w.levels[:len(w.levels)-1]
	}
}

func (w *walk) enter(l level, marks []mark) level {
	l.key, l.marks = marks[0].key, marks
	for _, m := range marks {
		switch {
		case m.effect == blocks:
			w.addBlock(&l, &m)
		case m.grant != nil:
			w.grants.count(&m, 1)
		}
		// The ports of a domain are not worth a loss: its grant names none of them.
		if m.effect == opens && !strings.HasSuffix(m.key, ":") {
			w.noteExcess(&l, &m)
		}
	}
	ungranted := w.grants.closed()
	if ungranted.isApartFrom(l.blocked) {
		w.losses.add(l.block, SeveralDates)
	}
	l.public = l.blocked.join(ungranted)
	w.levels = append(w.levels, l)
	return l
}

func (w *walk) addBlock(l *level, m *mark) {
	if l.blocked.isApartFrom(m.closed) {
		w.losses.add(m.source, SeveralDates)
	}
	l.blocked, l.block = l.blocked.join(m.closed), m.source
	if m.excess == "" {
		l.firm = l.firm.join(m.closed)
	} else {
		l.excess = m.excess
	}
}

// noteExcess reports a granted scope that only an over-wide pattern closes.
func (w *walk) noteExcess(l *level, m *mark) {
	if l.firm == always || m.grant.exclusions > len(m.grant.excesses) {
		return
	}
	if l.firm != l.blocked {
		w.losses.add(m.source, l.excess)
	}
	if len(m.grant.excesses) > 0 {
		w.losses.add(m.source, m.grant.excesses[0])
	}
}
