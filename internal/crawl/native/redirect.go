package native

const maxRedirects = 10

// target is the task for a reply's Location. Servers send a visitor back to
// the same page with a cookie or a session id, which is worth one more visit.
func (s *seed) target(from *task, o *outcome) *task {
	t := from.next(o.location, from.role, stepRedirect)
	if o.setCookie || from.is(cookied) {
		t.marks |= cookied
	}
	isSelf := t.key == s.keyOf(fingerprintOf(from.url))
	if isSelf && t.url != from.url || t.is(cookied) && s.hasSeen(t) && t.mayReturn(from, isSelf) {
		t.flip(again)
	}
	return t
}

// mayReturn tells a way back from a plain redirect to a page that was seen.
func (t *task) mayReturn(from *task, isSelf bool) bool {
	return isSelf || t.role == roleSeed || from.redirects > 0 && t.url.String() == from.via
}

func (s *seed) redirect(from, t *task) {
	t.redirects = from.redirects + 1
	if from.is(guessed | probe) {
		t.marks |= guessed
	}
	t.marks |= from.besideOn(t.url)
	if t.role == roleLink && from.is(inside) && !t.is(inside) && !s.covers(t.url) {
		if t.outside = 1; s.settings.ExtraHops == 0 {
			return
		}
	}
	if from.redirects < maxRedirects {
		s.add(t)
	}
}
