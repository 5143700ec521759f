package seeder

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/contracts"
)

// moveLetters makes notes of those that Seeder has sent. None reaches the outbox.
func (m *move) moveLetters(ctx context.Context) error {
	return m.each(ctx, letterModel, func(o object) error {
		if m.again(o) {
			return nil
		}
		if !o.flag("sent") {
			m.leave(o, unsent)
			return nil
		}
		at := m.desk.c.Clock.Now()
		if day := o.day("scheduled_date"); day != nil {
			at = *m.desk.c.Clock.StartOf(day)
		}
		note := joined("\n\n", m.say("letter", o.line("to_email")), o.line("title"),
			plain(o.raw("content")))
		return m.noteOnContract(ctx, o, o.ref("contract"), note, m.by.Actor().Name, at)
	})
}

func (m *move) noteOnContract(
	ctx context.Context, o object, pk int64, note, author string, at time.Time,
) error {
	found, err := m.contracts.Contracts(ctx, []int64{m.ledger.id(contractModel, pk)})
	if len(found) == 0 {
		m.leave(o, dangling, "contract")
		return err
	}
	m.came(o, 0)
	in := contracts.Noting{Text: m.fit(o, "text", note, maxNote), Contract: found[0].ID}
	return m.contracts.Note(ctx, found[0].PublisherID, in, author, at)
}
