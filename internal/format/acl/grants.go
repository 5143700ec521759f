package acl

import "container/heap"

// grantState counts the marks of one grant that match the key in hand.
type grantState struct {
	before     int64
	openings   int
	exclusions int
	// excesses are the causes of those exclusions that close too much, outermost first.
	excesses []Cause
}

func (g *grantState) isOpen() bool { return g.openings > 0 && g.exclusions == 0 }

func (g *grantState) countExclusion(excess Cause, step int) {
	g.exclusions += step
	switch {
	case excess == "":
	case step > 0:
		g.excesses = append(g.excesses, excess)
	default:
		g.excesses = g.excesses[:len(g.excesses)-1]
	}
}

// openGrants is a heap with the latest date on top.
// A grant that has closed since is dropped when it comes to the top.
type openGrants []*grantState

// count adds a mark of a grant with a step of 1, and takes it away with -1.
func (o *openGrants) count(m *mark, step int) {
	wasOpen := m.grant.isOpen()
	if m.effect == opens {
		m.grant.openings += step
	} else {
		m.grant.countExclusion(m.excess, step)
	}
	if !wasOpen && m.grant.isOpen() {
		heap.Push(o, m.grant)
	}
}

// closed is the time that no grant opens.
func (o *openGrants) closed() period {
	for len(*o) > 0 {
		if grant := (*o)[0]; grant.isOpen() {
			return period{grant.before, forever}
		}
		heap.Pop(o)
	}
	return always
}

func (o openGrants) Len() int           { return len(o) }
func (o openGrants) Less(i, j int) bool { return o[i].before > o[j].before }
func (o openGrants) Swap(i, j int)      { o[i], o[j] = o[j], o[i] }
func (o *openGrants) Push(g any)        { *o = append(*o, g.(*grantState)) }

func (o *openGrants) Pop() any {
	last := (*o)[len(*o)-1]
	*o = (*o)[:len(*o)-1]
	return last
}
