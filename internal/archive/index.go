package archive

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/archive/db"
	"github.com/waadmin/waadmin/internal/format/wacz"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/system/store"
)

const (
	rowsPerCopy  = 5000
	bytesPerCopy = 4 << 20
)

// index loads a file's captures, figures and problems. One goroutine reads the file
// while the database takes what it has read before.
func (a *Archive) index(ctx context.Context, tx pgx.Tx, f File, progress func(int64)) error {
	group, reading := errgroup.WithContext(ctx)
	batches := make(chan batch, 1)
	s := scan{file: f, figures: map[figureKey]*db.AddFiguresParams{}, batches: batches}
	group.Go(func() error {
		defer close(batches)
		return a.walk(reading, f, func(part wacz.Part) error { return s.read(reading, part) })
	})
	queries := db.New(tx)
	group.Go(func() error {
		for b := range batches {
			if err := b.load(ctx, queries); err != nil {
				return err
			}
			progress(b.reached)
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	var readable File
	return postgres.InTurn(
		func() error { return s.batch.load(ctx, queries) },
		func() error { return postgres.Done(queries.AddFigures(ctx, s.figureRows())) },
		func() (err error) {
			if s.unreachable {
				readable, err = a.registerReadable(ctx, tx, f)
			}
			return err
		},
		func() error {
			return queries.MarkIndexed(ctx, db.MarkIndexedParams{
				ID: f.ID, Captures: s.captures, Problems: s.problems,
				ReadableID: postgres.Nullable(readable.ID),
			})
		},
	)
}

func (a *Archive) walk(ctx context.Context, f File, visit func(wacz.Part) error) error {
	content, err := a.OpenFirst(ctx, f, store.Span{})
	if err != nil {
		return err
	}
	defer content.Close()
	return wacz.Walk(content.SectionReader, visit)
}

// batch is the rows of a stretch of a file.
type batch struct {
	captures []db.AddCapturesParams
	payloads []db.AddPayloadsParams
	embeds   []db.AddEmbedsParams
	profiled []db.AddProfiledParams
	views    []db.AddPageViewsParams
	problems []db.AddProblemsParams
	size     int
	reached  int64
}

func (b batch) load(ctx context.Context, q *db.Queries) error {
	// In order of key, neighbours share the index's pages.
	slices.SortFunc(b.captures, func(x, y db.AddCapturesParams) int {
		return strings.Compare(x.URLKey, y.URLKey)
	})
	return postgres.InTurn(
		func() error { return postgres.Done(q.AddCaptures(ctx, b.captures)) },
		func() error { return postgres.Done(q.AddPayloads(ctx, b.payloads)) },
		func() error { return postgres.Done(q.AddEmbeds(ctx, b.embeds)) },
		func() error { return postgres.Done(q.AddProfiled(ctx, b.profiled)) },
		func() error { return postgres.Done(q.AddPageViews(ctx, b.views)) },
		func() error { return postgres.Done(q.AddProblems(ctx, b.problems)) },
	)
}
