package dublincore

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestACellReadsBackAsItWasWritten(t *testing.T) {
	t.Parallel()
	value := rapid.Custom(func(t *rapid.T) metadata.Statement {
		return metadata.Statement{
			Element: metadata.Subject,
			Text:    rapid.StringMatching(`[a|;@\\]([a|;@\\ ]|en|\n){0,6}(cs|[|;@\\])`).Draw(t, "text"),
			Lang:    rapid.SampledFrom([]string{"", "cs", "rom"}).Draw(t, "lang"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		values := metadata.Statements(rapid.SliceOfN(value, 1, 4).Draw(t, "values"))
		require.Equal(t, values, valueColumn{element: metadata.Subject}.read(writeCell(values)))
	})
}

func FuzzTidy(f *testing.F) {
	for i, text := range []string{
		"2019–", "1. 3. 2024/2025", "ISSN 0317-8471", "čeština", "a || b@en",
	} {
		f.Add(uint8(11+i), text)
	}
	f.Fuzz(func(t *testing.T, which uint8, cell string) {
		elements := metadata.Elements()
		for _, typed := range (valueColumn{element: elements[int(which)%len(elements)]}).read(cell) {
			if once, problems := tidy(typed); len(problems) == 0 {
				twice, problems := tidy(once)
				require.Empty(t, problems)
				require.Equal(t, once, twice)
			}
		}
	})
}
