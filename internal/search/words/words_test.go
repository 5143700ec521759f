package words_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/search/words"
)

func TestASnippetIsWhereMostOfTheQueryIs(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("a ", 50)
	var shown string
	for _, part := range words.Parse(`"velka voda" lipa`).Snippet(
		"Lípa " + filler + "Velká voda, lípa. " + filler,
	) {
		shown += map[bool]string{true: "[" + part.Text + "]", false: part.Text}[part.Found]
	}
	assert.Regexp(t, `^… (a ){10}\[Velká voda\], \[lípa\]\. (a )+…$`, shown)
}

func FuzzASnippetIsAPartOfItsText(f *testing.F) {
	f.Add(`"a b" -c 東`, "A\u00ad b\u0301, 東京 \xff")
	f.Fuzz(func(t *testing.T, query, text string) {
		text = strings.ToValidUTF8(text, "")
		for word := range words.Of(text) {
			require.Regexp(t, `^[^\s'\\%_]+$`, word.Folded)
		}
		if parts := words.Parse(query).Snippet(text); len(parts) > 0 {
			for _, part := range parts[1 : len(parts)-1] {
				require.Contains(t, text, part.Text)
			}
		}
	})
}
