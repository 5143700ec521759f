package seeder

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/postgres"
)

// The dump lies in temporary tables, since its references may point ahead.
// sqlc does not know such tables.
const createStage = `
CREATE TEMPORARY TABLE dumped (row integer, model text, pk bigint, owner bigint, fields bytea)
	ON COMMIT DROP;
CREATE TEMPORARY TABLE dumped_words (row integer, place bigint, word text) ON COMMIT DROP`

const indexStage = `
CREATE INDEX ON dumped (model, row);
CREATE INDEX ON dumped (model, pk);
CREATE INDEX ON dumped (model, owner) WHERE owner <> 0;
CREATE INDEX ON dumped_words (row, place);
ANALYZE dumped, dumped_words`

// copier fills a table a few megabytes at a time.
type copier struct {
	tx      pgx.Tx
	table   string
	columns []string
	rows    [][]any
	size    int
}

func (c *copier) add(ctx context.Context, size int, row ...any) error {
	const overhead, most = 200, 4 << 20
	if c.rows, c.size = append(c.rows, row), c.size+size+overhead; c.size < most {
		return nil
	}
	return c.flush(ctx)
}

func (c *copier) flush(ctx context.Context) error {
	_, err := c.tx.CopyFrom(ctx, pgx.Identifier{c.table}, c.columns, pgx.CopyFromRows(c.rows))
	c.rows, c.size = nil, 0
	return err
}

func (m *move) stage(ctx context.Context, file io.Reader) error {
	objects := copier{
		tx: m.tx, table: "dumped", columns: []string{"row", "model", "pk", "owner", "fields"},
	}
	words, place := copier{
		tx: m.tx, table: "dumped_words", columns: []string{"row", "place", "word"},
	}, 0
	reader := dumpReader{
		object: func(d dumped) error { return m.stageObject(ctx, &objects, d) },
		word: func(row int, word string) error {
			place++
			return words.add(ctx, len(word), row, place, text(word))
		},
	}
	return postgres.InTurn(
		func() error { return postgres.Done(m.tx.Exec(ctx, createStage)) },
		func() error { return reader.read(file) },
		func() error { return objects.flush(ctx) },
		func() error { return words.flush(ctx) },
		func() error { return postgres.Done(m.tx.Exec(ctx, indexStage)) },
		func() error { return m.refuseRepeats(ctx) },
	)
}

func (m *move) stageObject(ctx context.Context, into *copier, d dumped) error {
	o := object{row: d.row, model: d.model, pk: number(d.pk), fields: d.fields}
	m.read(o)
	var cause Cause
	switch {
	case !isRead(o.model) || isHelper(o.model) && d.tooLarge:
		return nil
	case d.tooLarge:
		cause = tooLarge
	case o.pk == 0 && o.model != userModel && !isHelper(o.model):
		cause = noKey
	default:
		m.checkDates(o)
		encoded, err := json.Marshal(o.fields)
		if err != nil {
			return err
		}
		owner := o.ref(map[string]string{
			seedModel: "source", roundModel: "source", voteModel: "voting_round",
		}[o.model])
		return into.add(ctx, len(encoded), o.row, o.model, o.pk, owner, encoded)
	}
	if o.model == seedModel || o.model == blacklistModel {
		return fmt.Errorf("%s: %s Without it, what it closes could open",
			o.model, m.desk.c.Say("en", cause.Key()))
	}
	m.leave(o, cause)
	return nil
}

// refuseRepeats keeps two joined dumps out: they could say opposite things of one source.
func (m *move) refuseRepeats(ctx context.Context) error {
	repeats, err := m.query(ctx, `(model, pk) IN (
		SELECT model, pk FROM dumped WHERE pk <> 0 GROUP BY 1, 2 HAVING count(*) > 1
	) ORDER BY model, pk, row LIMIT 2`)
	if len(repeats) == 2 {
		a, b := repeats[0], repeats[1]
		return fmt.Errorf("objects %d and %d are both %s %d", a.row, b.row, a.model, a.pk)
	}
	return err
}

// checkDates warns of the days and times that will read as empty.
func (m *move) checkDates(o object) {
	for _, name := range []string{
		"valid_from", "from_time", "to_time", "postponed_until", "scheduled_date",
		"date_from", "date_to",
	} {
		if o.raw(name) != "" && o.day(name) == nil {
			m.warn(o, badDate, name, o.raw(name))
		}
	}
	for _, name := range []string{
		"created", "last_changed", "date_resolved", "submit_date", "screenshot_date",
	} {
		if o.raw(name) != "" && o.time(name).IsZero() {
			m.warn(o, badDate, name, o.raw(name))
		}
	}
}
