package resources

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

func splitKeywords(typed string) []string {
	words := strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(",;\n", r) })
	return slices.DeleteFunc(postgres.Map(words, oneLine), func(w string) bool { return w == "" })
}

// keywordKey is cut short, since an index entry's size is limited.
func keywordKey(word string) string {
	return fmt.Sprintf("%.300s", postgres.SearchText(oneLine(word)))
}

// sameKeyword ignores case but not diacritics, which tell "pas" from "pás".
func sameKeyword(word string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(word, other) }
}

// withKeywords adds the typed keywords that are not there yet.
func withKeywords(words []string, typed string) []string {
	words = append([]string{}, words...)
	for _, word := range splitKeywords(typed) {
		if !slices.ContainsFunc(words, sameKeyword(word)) {
			words = append(words, word)
		}
	}
	return words
}

func withoutKeywords(words []string, typed string) []string {
	words = slices.Clone(words)
	for _, word := range splitKeywords(typed) {
		words = slices.DeleteFunc(words, sameKeyword(word))
	}
	return words
}

// Keywords lists the most used keywords that hold the typed words.
func (d *Desk) Keywords(ctx context.Context, query string) (_ []string, err error) {
	defer fault.Wrap(&err, "list keywords")
	return db.New(d.pool).Keywords(ctx, db.KeywordsParams{
		Patterns: postgres.SearchPatterns(query), MaxRows: postgres.PageSize,
	})
}
