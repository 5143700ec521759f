package postgres_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestAListCountsAllOfASmallTableAndStopsInALargeOne(t *testing.T) {
	t.Parallel()
	pool, ctx := pgtest.New(t), t.Context()
	run := func(sql string) { require.NoError(t, postgres.Done(pool.Exec(ctx, sql))) }
	page := func(l *postgres.List, after int64) postgres.Page[int64] {
		p, err := postgres.PageOf(ctx, pool, l, after, l.Count,
			func(_ context.Context, ids []int64) ([]int64, error) { return ids, nil })
		require.NoError(t, err)
		return p
	}
	l := &postgres.List{
		From: "numbers n", ID: "n.id", Order: []string{"n.id % 10"}, Descending: true,
		Args: postgres.Args{},
	}
	l.Where(false, "false")
	run("CREATE TABLE numbers AS SELECT generate_series(1::bigint, 6000) AS id; ANALYZE numbers")
	first := page(l, 0)
	assert.Equal(t, [3]int64{5999, 5509, 6000}, [3]int64{first.Items[0], first.Next, first.Total})
	assert.EqualValues(t, 5998, page(l, 9).Items[0])

	l.Sieve = func(_ context.Context, ids []int64) ([]int64, error) {
		return slices.DeleteFunc(ids, func(id int64) bool { return id%7 != 0 }), nil
	}
	sifted := page(l, 0)
	assert.Equal(t, []int64{5999, 5929}, sifted.Items[:2])
	assert.EqualValues(t, 857, sifted.Total)

	run("INSERT INTO numbers SELECT generate_series(6001, 31000); ANALYZE numbers")
	assert.EqualValues(t, postgres.Many, page(l, 0).Total)
	l.Sieve = nil
	assert.EqualValues(t, postgres.Many, page(l, 0).Total)
	l.Where(true, l.Like("n.id::text", postgres.SearchPatterns("123 '; --")))
	assert.Zero(t, page(l, 0).Total)
}

func TestASearchIsCountedAndPagedWhetherItFindsFewOrMany(t *testing.T) {
	t.Parallel()
	pool, ctx := pgtest.New(t), t.Context()
	const fill = "CREATE TABLE numbers AS SELECT generate_series(1::bigint, 6000) AS id"
	require.NoError(t, postgres.Done(pool.Exec(ctx, fill)))
	for query, want := range map[string][2]int64{"123": {1230, 16}, "1": {1001, 2355}} {
		l := &postgres.List{From: "numbers n", ID: "n.id", Args: postgres.Args{}}
		l.Where(true, l.Like("n.id::text", postgres.SearchPatterns(query)))
		after := map[string]int64{"123": 1123, "1": 1000}[query]
		page, err := postgres.PageOf(ctx, pool, l, after, l.Count,
			func(_ context.Context, ids []int64) ([]int64, error) { return ids, nil })
		require.NoError(t, err)
		assert.Equal(t, want, [2]int64{page.Items[0], page.Total}, query)
	}
}
