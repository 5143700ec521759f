package metadata_test

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

var prague = metadata.Agency{Code: "ABA001", Country: "xr", Lang: "cs"}

// statements reads pairs such as "title@cs", "Lidé".
func statements(pairs ...string) (list metadata.Statements) {
	for pair := range slices.Chunk(pairs, 2) {
		name, lang, _ := strings.Cut(pair[0], "@")
		list = append(list, metadata.Statement{
			Element: metadata.Element(name), Text: pair[1], Lang: lang,
		})
	}
	return list
}

func website(pairs ...string) metadata.Record {
	return metadata.Record{
		ID:         "resource/12",
		Created:    time.Date(2024, 3, 1, 10, 0, 0, 0, time.UTC),
		Changed:    time.Date(2025, 6, 7, 8, 9, 10, 0, time.UTC),
		Statements: statements(pairs...),
		LiveURL:    "https://folk.example/", ArchiveURL: "https://wa.example/web/folk",
		PortalURL:    "https://wa.example/sites/12",
		FirstCapture: "2024-03-02", LastCapture: "2025-05-01", Open: true,
	}
}

func typical() metadata.Record {
	r := website("accessRights@cs", "Volně", "license", "https://licence.example/by",
		"isPartOf@cs", "Lidová kultura", "alternative", "Folk", "title@cs", "Folklor & my",
		"title@en", "Folklore and us", "description@cs", strings.Repeat("Písně a tance. ", 20),
		"subject@cs", "kroje", "creator", "Jan Novák", "publisher", "Spolek", "issued", "2001-05/",
		"accrualPeriodicity", "weekly", "language", "cs", "language", "de", "type", "Text",
		"issn", "1234-5679", "catalogueNumber", "web001", "identifier", "https://folk.example/")
	r.Headings = []metadata.Heading{
		{
			Scheme: "conspectus", Code: "1:39", Parent: "1", UDC: "39", DDC: "390",
			LabelCS: "Etnologie", LabelEN: "Customs",
		},
		{
			Scheme: "czenas", Code: "ph1", URI: "https://a.example/1",
			LabelCS: "tance", LabelEN: "dances",
		},
	}
	return r
}

func hostileText() *rapid.Generator[string] {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"\x00", "\x1d", "\x1e", "\x1f", "\xff", "\ufffe", "\uffff", "]]>", "<a>", "&", `"`, " ", "\n",
		"http://", "%", "#", ":", "@", "[", "/", "The ", "2001", "cs", strings.Repeat("語", 3400),
	}))
	return rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(s []string) string {
		return strings.Join(s, "")
	})
}

func hostile(t *rapid.T) (metadata.Record, metadata.Agency) {
	text := func() string { return hostileText().Draw(t, "text") }
	r := metadata.Record{
		ID: text(), LiveURL: text(), ArchiveURL: text(), PortalURL: text(),
		FirstCapture: text(), LastCapture: text(), Collection: rapid.Bool().Draw(t, "collection"),
	}
	for _, e := range rapid.SliceOf(rapid.SampledFrom(metadata.Elements())).Draw(t, "elements") {
		r.Statements = append(r.Statements, metadata.Statement{Element: e, Text: text(), Lang: text()})
	}
	for _, scheme := range []string{"conspectus", "czenas", text()} {
		r.Headings = append(r.Headings, metadata.Heading{
			Scheme: scheme, Code: text(), LabelCS: text(), LabelEN: text(), UDC: text(), URI: text(),
		})
	}
	return r, metadata.Agency{Code: text(), Country: text(), Lang: text()}
}

func TestHostileTextBreaksNoSyntax(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		r, by := hostile(t)
		for _, s := range []metadata.Syntax{metadata.DC, metadata.MODS} {
			require.NoError(t, xml.Unmarshal(s.Append(nil, r, by), new(struct{})), s)
		}
		fields := marcFields(t, r, by)
		assert.Len(t, fields["008"][0], 40)
		assert.Len(t, fields["245"], 1)

		raw := metadata.ISO2709.Append(nil, r, by)
		length, err := strconv.Atoi(string(raw[:5]))
		require.NoError(t, err)
		assert.Equal(t, length-1, bytes.IndexByte(raw, 0x1d))
		assert.True(t, utf8.Valid(raw))
	})
}

func TestEveryValueOfEveryElementLandsInEverySyntax(t *testing.T) {
	t.Parallel()
	r := website()
	for _, e := range metadata.Elements() {
		r.Statements = append(r.Statements,
			statements(string(e), "first-"+string(e), string(e), "second-"+string(e))...)
	}
	for _, s := range metadata.Syntaxes() {
		got := string(s.Append(nil, r, prague))
		for _, statement := range r.Statements {
			assert.Contains(t, got, statement.Text, s)
		}
	}
}

func TestAnExportLeavesItsRecordAsItWas(t *testing.T) {
	t.Parallel()
	r := website("title", "\x00", "subject", "a")
	assert.Contains(t, string(metadata.DC.Append(nil, r, prague)), "[Bez názvu]")
	assert.Equal(t, website("title", "\x00", "subject", "a"), r)
}

func BenchmarkWriteATypicalRecord(b *testing.B) {
	for _, s := range metadata.Syntaxes() {
		b.Run(string(s), func(b *testing.B) {
			b.ReportAllocs()
			r, out := typical(), []byte{}
			for b.Loop() {
				out = s.Append(out[:0], r, prague)
			}
		})
	}
}
