package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

const (
	resourceCount = 1_000_000
	// The curators have worked their way through so many.
	decidedCount = 700_000
	keywordCount = 5000
	// The curators are the users from 2 on.
	curatorCount = 5
)

// copyResources makes the rows that need Go: the words, and the keys of the addresses.
func copyResources(ctx context.Context, tx pgx.Tx) error {
	const batch = 20_000
	words, random := newVocabulary(), rand.New(rand.NewPCG(2, 2))
	for first := 1; first <= resourceCount; first += batch {
		var resources, seeds [][]any
		for id := first; id < first+batch; id++ {
			seed := sampleSeed(words, random, id)
			keys := seed.URL.ScopeKeys()
			resources = append(resources, sampleResource(words, random, id, seed.URL))
			seeds = append(seeds, []any{
				id, true, seed.URL.String(), string(seed.Kind), keys[0], seed.URL.Site(), keys, seed.Key(),
			})
		}
		err := postgres.InTurn(func() error {
			return copyRows(ctx, tx, "resources", resources, `id title description keywords
				keyword_keys note curator_id selection reason postponed_until nominated_at search`)
		}, func() error {
			return copyRows(ctx, tx, "seeds", seeds,
				"resource_id main url scope key site covering_keys scope_key")
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func copyRows(ctx context.Context, tx pgx.Tx, table string, rows [][]any, columns string) error {
	return postgres.Done(
		tx.CopyFrom(ctx, pgx.Identifier{table}, strings.Fields(columns), pgx.CopyFromRows(rows)),
	)
}

// sampleSeed puts every twentieth site on one host, as a platform for blogs does.
func sampleSeed(words vocabulary, random *rand.Rand, id int) weburl.Scope {
	name := postgres.SearchText(words[random.IntN(len(words))]) + "-" +
		strconv.FormatInt(int64(id), 36)
	if id%20 == 0 {
		return weburl.Scope{Kind: weburl.Prefix, URL: weburl.MustParse("https://blog.example/" + name)}
	}
	return weburl.Scope{Kind: weburl.Host, URL: weburl.MustParse("https://www." + name + ".example/")}
}

func sampleResource(words vocabulary, random *rand.Rand, id int, u weburl.URL) []any {
	letters := []rune(words.phrase(random, 2+random.IntN(2)))
	letters[0] = unicode.ToUpper(letters[0])
	title, selection := string(letters), sampleSelection(id, random.IntN(1000))
	var description, reason string
	var curator, until any
	keywords := []string{}
	switch selection {
	case "accepted":
		description, curator = words.phrase(random, 8), 2+id%curatorCount
		keywords = slices.Compact([]string{
			words.draw(random, keywordCount), words.draw(random, keywordCount),
		})
	case "rating":
		curator = 2 + id%curatorCount
	case "rejected":
		reason = "Mimo záběr"
	case "postponed":
		until = time.Now().AddDate(1, 0, 0)
	}
	return []any{
		id, title, description, keywords,
		postgres.Map(keywords, func(word string) string { return postgres.SearchText(word) }),
		"", curator, selection, reason, until,
		time.Now().Add(time.Duration(id-resourceCount) * 8 * time.Minute),
		postgres.SearchText(title, description, strings.Join(keywords, " "), u.String(), u.Display()),
	}
}

func sampleSelection(id, permille int) string {
	switch decided := id <= decidedCount; {
	case decided && permille < 600, permille < 200:
		return "accepted"
	case decided && permille < 980:
		return "rejected"
	case decided:
		return "postponed"
	case permille < 210:
		return "rating"
	}
	return "nominated"
}
