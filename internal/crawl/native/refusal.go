package native

import "github.com/waadmin/waadmin/internal/crawl"

// maxRefusals is how many of a seed's refused addresses one turn at a job logs.
const maxRefusals = 200

type refusal struct {
	*task
	why string
}

// turnsAway reports whether a rule keeps the task out, and notes that.
func (s *seed) turnsAway(t *task) bool {
	if !s.excludes(t.url) {
		return false
	}
	if rule := s.policy.exclude.Match(t.url); rule != "" {
		s.refuse(t, "the rule "+crawl.Printable(rule))
	} else {
		s.refuse(t, "it would sign out")
	}
	return true
}

func (s *seed) refuse(t *task, why string) {
	if s.refused == nil || s.refused[t.key] {
		return
	}
	s.frontier.refusals = append(s.frontier.refusals, refusal{t, why})
	if s.refused[t.key] = true; len(s.refused) == maxRefusals {
		s.refused = nil
	}
}

func (r *run) logRefusals() error {
	refusals := r.frontier.refusals
	r.frontier.refusals = nil
	for _, refused := range refusals {
		o := &outcome{cause: crawl.Refused, detail: refused.why}
		if err := r.batch.log(refused.task, o, ""); err != nil {
			return err
		}
	}
	return nil
}
