package harvests

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/harvests/db"
)

const journalPartBytes = 1 << 20

// appendJournal stores a batch's journal, a part at a time.
func (l *lease) appendJournal(ctx context.Context, tx pgx.Tx, path string) error {
	if path == "" {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	part := db.InsertJournalPartParams{RunID: l.RunID, Job: l.Number, Batch: l.batches + 1}
	for ; ; part.Part++ {
		part.Content, err = io.ReadAll(io.LimitReader(file, journalPartBytes))
		if len(part.Content) == 0 || err != nil {
			return err
		}
		if err := db.New(tx).InsertJournalPart(ctx, part); err != nil {
			return err
		}
	}
}

// journal reads all that was stored, for as long as ctx lasts.
func (l *lease) journal(ctx context.Context) io.Reader {
	return &journalReader{next: func(after db.Journal) (db.Journal, error) {
		return db.New(l.pool).NextJournalPart(ctx, db.NextJournalPartParams{
			RunID: l.RunID, Job: l.Number, Batch: after.Batch, Part: after.Part,
		})
	}}
}

type journalReader struct {
	next func(after db.Journal) (db.Journal, error)
	// part holds what is still to be read of it.
	part db.Journal
}

func (r *journalReader) Read(p []byte) (int, error) {
	if len(r.part.Content) == 0 {
		next, err := r.next(r.part)
		if errors.Is(err, pgx.ErrNoRows) {
			return 0, io.EOF
		} else if err != nil {
			return 0, err
		}
		r.part = next
	}
	n := copy(p, r.part.Content)
	r.part.Content = r.part.Content[n:]
	return n, nil
}
