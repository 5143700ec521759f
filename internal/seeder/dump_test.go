package seeder

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/fault"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func readAll(file io.Reader) (objects []dumped, words []string, err error) {
	err = dumpReader{
		object: func(d dumped) error { objects = append(objects, d); return nil },
		word:   func(_ int, word string) error { words = append(words, word); return nil },
	}.read(file)
	return objects, words, err
}

func gzipped(t *testing.T, content []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.Bytes()
}

func TestADumpReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	plain, err := os.ReadFile("testdata/dump.json")
	require.NoError(t, err)
	objects, words, err := readAll(bytes.NewReader(plain))
	require.NoError(t, err)
	for _, o := range objects {
		assert.NotContains(t, o.fields, "password")
	}
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, plain, "\r", "\t"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	require.NoError(t, err)
	for _, saved := range [][]byte{
		indented.Bytes(), append([]byte("\ufeff"), plain...), wide, gzipped(t, plain), gzipped(t, wide),
	} {
		sameObjects, sameWords, err := readAll(bytes.NewReader(saved))
		require.NoError(t, err)
		assert.Equal(t, objects, sameObjects)
		assert.Equal(t, words, sameWords)
	}
}

func TestWhatIsNoDumpIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	damaged := gzipped(t, []byte("[]"))
	damaged[len(damaged)-8]++
	const seed = `[{"model": "source.seed", "fields": {"url": `
	const list = `[{"model": "blacklists.blacklist", "fields": {"url_list": `
	for file, cause := range map[string]string{
		"":                   "ends too early",
		"url,title":          `starts with [ and not "url,title"`,
		`[{"url": "a.cz"}]`:  "object 1: it names no model",
		"[] []":              "goes on after",
		seed + "\"\xe8\"}}]": "neither UTF-8",
		seed + "None}}]":     "which is no JSON",
		seed + `"a" "b"}}]`:  "where JSON has one of",
		list + `["a.cz"]}}]`: "a list of addresses must be one string",
		string(damaged):      "invalid checksum",
	} {
		_, _, err := readAll(strings.NewReader(file))
		assert.ErrorContains(t, err, cause, file)
	}
}

func TestTheScannerAgreesWithTheStandardLibrary(t *testing.T) {
	t.Parallel()
	text := rapid.StringOf(rapid.RuneFrom([]rune("an\\\" \r\n\t\u00a0\u2028,:]}[{ž😀\x00")))
	rapid.Check(t, func(t *rapid.T) {
		list, comment := text.Draw(t, "list"), text.Draw(t, "comment")
		fields := map[string]any{
			"custom_seeds": list, "comment": comment, "seeds_frozen": list, "more": []string{comment},
		}
		object := map[string]any{"model": internalModel, "fields": fields}
		file, err := json.MarshalIndent([]any{object}, "", " ")
		require.NoError(t, err)
		objects, words, err := readAll(bytes.NewReader(file))
		require.NoError(t, err)
		assert.Equal(t, strings.Fields(list), append([]string{}, words...))
		assert.Equal(t, comment, scalar(objects[0].fields["comment"]))
		assert.Len(t, objects[0].fields, 2)
	})
}

func TestABlacklistsEntryClosesAllThatItMayMean(t *testing.T) {
	t.Parallel()
	for word, want := range map[string]string{
		"a.cz": "domain http://a.cz/", "*.a.cz": "domain http://a.cz/", "a.cz*": "domain http://a.cz/",
		"https://a.cz/x,": "prefix https://a.cz/x", "a.cz/x/y*.pdf": "prefix http://a.cz/x/",
		"a.cz/?p=1": "page http://a.cz/?p=1", "github.io": "host http://github.io/",
	} {
		scope, ok := blockedBy(word)
		require.True(t, ok, word)
		assert.Equal(t, want, string(scope.Kind)+" "+scope.URL.String())
	}
}

func TestTextsOfManyPartsTakeMemoryByTheirLength(t *testing.T) {
	const parts = 10_000
	words := slices.Repeat([]string{"a", ""}, parts)
	assert.Less(t, testing.AllocsPerRun(1, func() { joined(" ", words...) }), float64(parts/10))
}

func TestATimeReadsTheSameHoweverItIsWritten(t *testing.T) {
	t.Parallel()
	for _, written := range []string{
		"2016-03-01T09:30:00.123Z", "2016-03-01 09:30:00.123", "2016-03-01 10:30:00.123+01:00",
		"2016-03-01T04:30:00.123-0500",
	} {
		o := object{fields: map[string]json.RawMessage{"created": []byte(`"` + written + `"`)}}
		assert.Equal(t, "2016-03-01T09:30:00.123Z", o.time("created").Format(time.RFC3339Nano), written)
	}
}

func TestAnIndexPageClosesItsFolderUnlessThatIsPublic(t *testing.T) {
	t.Parallel()
	v := newSurvey()
	v.source(1).state = statePublic
	for address, state := range map[string]string{
		"a.cz": "inc", "a.cz/index.php": "old", "a.cz/blog/index.html": "old",
	} {
		v.add(object{model: seedModel, fields: map[string]json.RawMessage{
			"source": []byte("1"), "url": []byte(`"` + address + `"`), "state": []byte(`"` + state + `"`),
		}}, time.Time{})
	}
	v.draw()
	_, exclusions := v.terms([]int64{1}, true)
	require.Len(t, exclusions, 1)
	assert.Equal(t, "a.cz/blog/*", exclusions[0].String())
}

func FuzzDump(f *testing.F) {
	f.Add([]byte(`[{"model": "source.seed", "pk": 1, "fields": {"url": "a.cz", "source": ["x"]}}]`))
	f.Add([]byte(`[{"fields": {"url_list": "a.cz\r\n*.b.cz \u017e", "x": "<a>"}, "model": "a.b"}]`))
	f.Fuzz(func(t *testing.T, file []byte) {
		objects, words, err := readAll(bytes.NewReader(file))
		var items []json.RawMessage
		if err == nil && json.Unmarshal(file, &items) == nil {
			require.Len(t, objects, len(items))
		}
		for _, word := range words {
			blockedBy(word)
		}
		v := newSurvey()
		for _, d := range objects {
			o := object{model: d.model, pk: number(d.pk), fields: d.fields}
			v.add(o, time.Time{})
			for name := range o.fields {
				clean := o.text(name) + plain(o.raw(name))
				require.True(t, fault.IsText(clean), "%q", clean)
			}
		}
		v.draw()
	})
}
