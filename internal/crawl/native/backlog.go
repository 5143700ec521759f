package native

const (
	// spareRoom is how many addresses a seed holds beyond twice its document
	// limit. Those that fail or are forbidden take room without being documents.
	spareRoom = 10_000
	// window is how many links of one seed are with their hosts at a time. It
	// spreads the cost of starting a large hop.
	window = 20_000
)

// backlog is a seed's share of the frontier. A seed finishes each hop before it
// starts the next, so the hop limit does not depend on which reply came first.
type backlog struct {
	// due holds the links of this hop, and ahead those of the next.
	due, ahead queue
	// parked holds the opened tasks for which the document limit may leave no room.
	parked queue
	// waiting counts the links that are due or ahead, and have not been opened as embeds.
	waiting int64
	// open counts the tasks that are opened and not closed, and pending those of
	// them that the next hop waits for.
	open, pending int64
}

func (s *seed) hasSeen(t *task) bool { return s.frontier.state(t.key) >= opened }

// add opens a task now, unless its address was opened before.
func (s *seed) add(t *task) {
	if s.hasSeen(t) || s.turnsAway(t) || !s.hasRoom(s.Closed+s.open) {
		return
	}
	if s.covers(t.url) {
		t.marks |= inside
	}
	s.frontier.journal.add(t)
	s.markOpened(t)
	s.start(t)
}

func (s *seed) markOpened(t *task) {
	if s.frontier.state(t.key) == waiting {
		s.waiting--
	}
	s.frontier.set(t.key, opened)
}

// postpone keeps an unseen link for the next hop.
func (s *seed) postpone(t *task) {
	if s.hasRoom(s.waiting) {
		t.marks, t.hop = t.marks|postponed, uint32(s.Hops+1)
		s.frontier.journal.add(t)
		s.frontier.set(t.key, waiting)
		s.wait(t)
	}
}

func (s *seed) wait(t *task) {
	s.waiting++
	if int(t.hop) > s.Hops {
		s.ahead.push(t)
	} else {
		s.due.push(t)
	}
}

func (s *seed) start(t *task) {
	s.open++
	if t.holdsUpHop() {
		s.pending++
	}
	s.frontier.fresh = append(s.frontier.fresh, t)
}

func (s *seed) close(t *task) {
	s.open--
	if t.holdsUpHop() {
		s.pending--
	}
	s.Closed++
	s.frontier.journal.close(t)
}

// holdsUpHop lets a seed go on while embeds trickle in from other sites.
func (t *task) holdsUpHop() bool { return t.role != roleEmbed || t.is(inside) }

// release opens the links that are due, and starts the next hop when none is left.
func (s *seed) release() {
	for s.pending < window {
		switch t := s.due.pop(); {
		case t == nil && s.pending == 0 && s.mayHop():
			s.Hops++
			s.due, s.ahead = s.ahead, s.due
		case t == nil:
			return
		case s.frontier.state(t.key) == waiting:
			s.waiting--
			if s.hasRoom(s.Closed + s.open) {
				s.frontier.set(t.key, opened)
				s.start(t)
			}
		}
	}
}

func (s *seed) mayHop() bool {
	return s.waiting > 0 && s.ahead.Len() > 0 && s.Hops < s.settings.MaxHops
}

// hasRoom bounds the disk that a seed takes.
func (s *seed) hasRoom(used int64) bool {
	full := used >= 2*min(s.settings.MaxDocuments, 1<<40)+spareRoom
	s.Overflowed = s.Overflowed || full
	return !full
}

func (s *seed) queued() int64 {
	if s.mayHop() {
		return s.open + s.waiting
	}
	return s.open + min(s.waiting, s.due.Len())
}
