// Package storetest is the one test suite that every kind of store must pass.
package storetest

import (
	"context"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/system/store"
)

// Run tests stores that open makes, each one empty.
func Run(t *testing.T, open func(*testing.T) store.Store) {
	for name, test := range map[string]func(suite){
		"putting twice keeps one copy":          suite.putTwice,
		"of rivals for a name one wins":         suite.rivals,
		"wrong content is never stored":         suite.wrongContent,
		"a replacement is whole or none":        suite.replace,
		"any span can be read in any order":     suite.spans,
		"a name never leads out of the store":   suite.names,
		"a large file goes in and out in parts": suite.large,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(suite{open(t), t})
		})
	}
}

type suite struct {
	store.Store
	t *testing.T
}

func (s suite) sum(name, content string) store.Sum {
	sum, err := store.Measure(s.t.Context(), name, strings.NewReader(content))
	assert.NoError(s.t, err)
	return sum
}

func (s suite) put(name, content string) error {
	return s.Put(s.t.Context(), s.sum(name, content), strings.NewReader(content))
}

func (s suite) read(name string, part store.Span) string {
	content, err := s.Open(s.t.Context(), name, part)
	require.NoError(s.t, err)
	defer content.Close()
	all, err := io.ReadAll(content)
	require.NoError(s.t, err)
	require.EqualValues(s.t, len(all), content.Size())
	return string(all)
}

func (s suite) listed() (names []string) {
	for entry, err := range s.List(s.t.Context()) {
		require.NoError(s.t, err)
		require.NotZero(s.t, entry.Modified)
		names = append(names, entry.Name)
	}
	return names
}

func (s suite) putTwice() {
	const name = "žluť a+b %20.warc"
	for range 2 {
		require.NoError(s.t, s.put(name, "abc"))
		require.NoError(s.t, s.put("empty.log", ""))
	}
	assert.ErrorIs(s.t, s.put(name, "abd"), store.ErrNameTaken)
	assert.Equal(s.t, "abc", s.read(name, store.Span{}))
	assert.Empty(s.t, s.read("empty.log", store.Span{}))
	assert.ElementsMatch(s.t, []string{name, "empty.log"}, s.listed())
}

func (s suite) rivals() {
	winners := make(chan string, 8)
	var rivals errgroup.Group
	for i := range cap(winners) {
		rivals.Go(func() error {
			err := s.put("a.warc", strconv.Itoa(i))
			if err == nil {
				winners <- strconv.Itoa(i)
			}
			return err
		})
	}
	assert.ErrorIs(s.t, rivals.Wait(), store.ErrNameTaken)
	require.Len(s.t, winners, 1)
	assert.Equal(s.t, <-winners, s.read("a.warc", store.Span{}))
}

func (s suite) wrongContent() {
	for _, content := range []string{"abd", "ab", ""} {
		err := s.Put(s.t.Context(), s.sum("a.warc", "abc"), strings.NewReader(content))
		assert.ErrorIs(s.t, err, store.ErrChanged, content)
	}
	ctx, cancel := context.WithCancel(s.t.Context())
	cancel()
	assert.ErrorIs(
		s.t, s.Put(ctx, s.sum("a.warc", "abc"), strings.NewReader("abc")), context.Canceled,
	)
	assert.Empty(s.t, s.listed())
}

func (s suite) replace() {
	require.NoError(s.t, s.put("a.warc", "bad"))
	good := s.sum("a.warc", "good")
	assert.ErrorIs(s.t, s.Replace(s.t.Context(), good, strings.NewReader("evil")), store.ErrChanged)
	assert.Equal(s.t, "bad", s.read("a.warc", store.Span{}))
	require.NoError(s.t, s.Replace(s.t.Context(), good, strings.NewReader("good")))
	assert.Equal(s.t, "good", s.read("a.warc", store.Span{}))
}

func (s suite) spans() {
	require.NoError(s.t, s.put("a.warc", "0123456789"))
	for part, want := range map[store.Span]string{
		{Offset: 2, Length: 3}: "234", {Offset: 7}: "789", {Offset: 8, Length: 9}: "89",
		{Length: 1}: "0", {Offset: 20, Length: 2}: "",
	} {
		assert.Equal(s.t, want, s.read("a.warc", part), part)
	}
	content, err := s.Open(s.t.Context(), "a.warc", store.Span{Offset: 1, Length: 8})
	require.NoError(s.t, err)
	defer content.Close()
	for _, offset := range []int64{5, 0, 2, 6} {
		two := make([]byte, 2)
		_, err := content.ReadAt(two, offset)
		require.NoError(s.t, err)
		assert.Equal(s.t, "12345678"[offset:][:2], string(two))
	}
}

func (s suite) names() {
	for _, name := range []string{"", "..", "../a", "a/b", ".hidden", "a\x00", "\xff"} {
		assert.ErrorIs(s.t, s.put(name, "abc"), store.ErrName, "%q", name)
		_, err := s.Open(s.t.Context(), name, store.Span{})
		assert.ErrorIs(s.t, err, fs.ErrNotExist, "%q", name)
	}
	_, err := s.Open(s.t.Context(), "missing", store.Span{})
	assert.ErrorIs(s.t, err, fs.ErrNotExist)
}

func (s suite) large() {
	content := strings.Repeat("0123456789", 1_800_000)
	spoilt := strings.NewReader(content[1:] + "x")
	assert.ErrorIs(s.t, s.Put(s.t.Context(), s.sum("a.warc", content), spoilt), store.ErrChanged)
	require.NoError(s.t, s.put("a.warc", content))
	assert.Equal(s.t, s.sum("", content), s.sum("", s.read("a.warc", store.Span{})))
}
