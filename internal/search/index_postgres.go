package search

import (
	"context"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/format/extract"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/search/db"
	"github.com/waadmin/waadmin/internal/search/words"
)

// postgresIndex keeps each document's terms in one tsvector, under one GIN index.
// The terms are made here, so that both indexes see the same words.
type postgresIndex struct{ pool *pgxpool.Pool }

// No word starts with any of these.
const titleMark, pairMark, tagMark = "^", "~", "#"

// pairTerm stands for two neighbours. Without it, a phrase of common words would
// have every text read that has them all. A hash keeps the number of terms small.
func pairTerm(first, second string) string {
	const buckets = 1 << 18
	sum := crc32.ChecksumIEEE([]byte(first + " " + second))
	return pairMark + strconv.FormatUint(uint64(sum%buckets), 36)
}

func quoted(term string) string {
	return "'" + strings.NewReplacer(`'`, `''`, `\`, `\\`).Replace(term) + "'"
}

// termsOf writes a tsvector. A word has up to four places, which ts_rank counts.
func termsOf(title, body, tags []string) string {
	const room, mostPlaces, lastPlace = 950_000, 4, 16383 // A tsvector may have 1 MB.
	var terms strings.Builder
	seen, size := map[string]int{}, 0
	add := func(term, place string, most int) {
		if seen[term]++; seen[term] <= most && size < room {
			terms.WriteString("'" + term + "'" + place + " ")
			size += len(term) + min(len(place), 5)
		}
	}
	for _, tag := range tags {
		terms.WriteString(quoted(tagMark+tag) + " ")
	}
	for i, word := range title {
		add(titleMark+word, "", 1)
		add(word, ":"+strconv.Itoa(i+1)+"A", mostPlaces)
	}
	for _, part := range [][]string{title, body} {
		for i := 1; i < len(part); i++ {
			add(pairTerm(part[i-1], part[i]), "", 1)
		}
	}
	for i, word := range body {
		add(word, ":"+strconv.Itoa(min(len(title)+i+1, lastPlace)), mostPlaces)
	}
	return terms.String()
}

func (postgresIndex) String() string { return "PostgreSQL" }

func (postgresIndex) Clear(ctx context.Context, tx pgx.Tx) error {
	return db.New(tx).ClearIndex(ctx)
}

func (postgresIndex) Put(ctx context.Context, tx pgx.Tx, documents []Document) error {
	var rows db.PutDocumentsParams
	for _, d := range documents {
		title, body := words.Fold(d.Title), words.Fold(d.Body)
		rows.Ids, rows.Sites = append(rows.Ids, d.ID), append(rows.Sites, d.Site)
		rows.Titles, rows.Bodies = append(rows.Titles, d.Title), append(rows.Bodies, d.Body)
		rows.Terms = append(rows.Terms, termsOf(title, body, d.Tags))
		rows.Folded = append(
			rows.Folded, " "+strings.Join(title, " ")+" | "+strings.Join(body, " ")+" ",
		)
	}
	return db.New(tx).PutDocuments(ctx, rows)
}

func (postgresIndex) Tag(ctx context.Context, tx pgx.Tx, documents []Document) error {
	return db.New(tx).TagDocuments(ctx, db.TagDocumentsParams{
		Ids:   postgres.Map(documents, func(d Document) int64 { return d.ID }),
		Terms: postgres.Map(documents, func(d Document) string { return termsOf(nil, nil, d.Tags) }),
	})
}

func findParams(q words.Query, tags [][]string, limit int) db.FindDocumentsParams {
	marked := func(mark, joint string, terms []string) string {
		return strings.Join(
			postgres.Map(terms, func(t string) string { return quoted(mark + t) }), joint,
		)
	}
	all := slices.Concat(q.With...)
	p := db.FindDocumentsParams{
		Ranked: marked("", " | ", all), Pool: 5 * int64(limit), AtMost: int64(limit),
		Phrases: []string{}, Unwanted: []string{},
	}
	var rest string
	for _, phrase := range q.With {
		for i := 1; i < len(phrase); i++ {
			rest += " & " + quoted(pairTerm(phrase[i-1], phrase[i]))
		}
		if len(phrase) > 1 {
			p.Phrases = append(p.Phrases, "% "+strings.Join(phrase, " ")+" %")
		}
	}
	for _, phrase := range q.Without {
		if len(phrase) > 1 {
			p.Unwanted = append(p.Unwanted, "% "+strings.Join(phrase, " ")+" %")
		} else {
			rest += " & !" + quoted(phrase[0])
		}
	}
	for _, set := range tags {
		rest += " & (" + marked(tagMark, " | ", set) + ")"
	}
	p.InTitle, p.Anywhere = marked(titleMark, " & ", all)+rest, marked("", " & ", all)+rest
	return p
}

func (x postgresIndex) Find(
	ctx context.Context, q words.Query, tags [][]string, limit int,
) (ids []int64, _ error) {
	// With a limit the planner hopes to find enough early in the table, and may read all of it.
	options := pgx.TxOptions{BeginQuery: "BEGIN READ ONLY; SET LOCAL enable_seqscan = off; " +
		"SET LOCAL work_mem = '64MB'; SET LOCAL jit = off; " +
		"SET LOCAL max_parallel_workers_per_gather = 0"}
	err := pgx.BeginTxFunc(ctx, x.pool, options, func(tx pgx.Tx) (err error) {
		ids, err = db.New(postgres.Replan(tx)).FindDocuments(ctx, findParams(q, tags, limit))
		return err
	})
	return ids, err
}

func (x postgresIndex) Texts(ctx context.Context, ids []int64) (map[int64]extract.Text, error) {
	rows, err := db.New(x.pool).DocumentTexts(ctx, ids)
	texts := map[int64]extract.Text{}
	for _, row := range rows {
		texts[row.ID] = extract.Text{Title: row.Title, Body: row.Body}
	}
	return texts, err
}
