package seeder

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
)

// moveChecks cannot make checks, which here are of a harvest's result. One that
// is open or found something becomes a problem, and any other a comment.
func (m *move) moveChecks(ctx context.Context) error {
	return m.batches(ctx, checkModel, func(batch []object) error {
		var passed []resources.PastComment
		for _, o := range slices.DeleteFunc(batch, m.again) {
			r, ok := m.resourceOf(o, o.ref("source"))
			if !ok {
				continue
			}
			m.came(o, 0)
			p := m.problem(o, r)
			if p.Kind != "other" || p.State == "open" {
				if err := m.desk.c.Quality.MoveIn(ctx, m.tx, m.by.Actor(), p); err != nil {
					return err
				}
				continue
			}
			author, err := m.author(ctx, o, "checked_by")
			if err != nil {
				return err
			}
			said := resources.Comment{By: author.Actor(), At: p.OpenedAt, Text: p.Note}
			passed = append(passed, resources.PastComment{Comment: said, On: r})
		}
		return m.resources.Comment(ctx, passed)
	})
}

func (m *move) problem(o object, r resources.Resource) qa.Problem {
	p := qa.Problem{ResourceID: r.ID, Title: r.Title, OpenedAt: m.when(o, "created")}
	owner, lines := m.user(o, "checked_by"), []string{m.say("check")}
	p.Kind, p.State, p.OwnerID, p.Owner = "other", "open", owner.ID, owner.Name
	if o.flag("technical_quality_changed") {
		p.Kind, lines = "appearance", append(lines, m.say("quality_fell"))
	}
	if o.flag("content_changed") {
		p.Kind, lines = "content", append(lines, m.say("content_changed"))
	}
	if action := o.line("source_action"); action != "" {
		p.State, lines = "solved", append(lines, m.stateNote(action))
	}
	p.Note = m.fit(o, "comment", joined("\n", append(lines, o.text("comment"))...), maxText)
	return p
}
