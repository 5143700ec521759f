package imports

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Seen remembers the keys of a file's new rows. A real import finds those of
// earlier batches in what it has stored; a dry run stores nothing, and keeps
// them in a temporary table.
type Seen struct {
	// tx is nil in a real import.
	tx    pgx.Tx
	noted [][]any
}

func newSeen(ctx context.Context, job Job) (*Seen, error) {
	if !job.DryRun {
		return &Seen{}, nil
	}
	_, err := job.Tx.Exec(ctx, `CREATE TEMPORARY TABLE seen (
		key text COLLATE "C" PRIMARY KEY, number integer NOT NULL) ON COMMIT DROP`)
	return &Seen{tx: job.Tx}, err
}

// Among gives the row of an earlier batch that had each key, where one did.
func (s *Seen) Among(ctx context.Context, keys []string) (map[string]int, error) {
	earlier := map[string]int{}
	if s.tx == nil {
		return earlier, nil
	}
	rows, _ := s.tx.Query(ctx, "SELECT key, number FROM seen WHERE key = ANY($1)", keys)
	var key string
	var number int
	_, err := pgx.ForEachRow(rows, []any{&key, &number}, func() error {
		earlier[key] = number
		return nil
	})
	return earlier, err
}

// Note adds a new row's keys to what Among gave, and keeps them for later batches.
func (s *Seen) Note(earlier map[string]int, number int, keys ...string) {
	for _, key := range keys {
		if earlier[key] = number; s.tx != nil {
			s.noted = append(s.noted, []any{key, number})
		}
	}
}

func (s *Seen) flush(ctx context.Context) error {
	if len(s.noted) == 0 {
		return nil
	}
	source := pgx.CopyFromRows(s.noted)
	s.noted = nil
	_, err := s.tx.CopyFrom(ctx, pgx.Identifier{"seen"}, []string{"key", "number"}, source)
	return err
}
