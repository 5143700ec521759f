package cdxj

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func lines(index iter.Seq2[Entry, error]) (all []string) {
	for entry, err := range index {
		all = append(all, fmt.Sprint(string(entry.AppendLine(nil)), err))
	}
	return all
}

func TestIndexingInParallelChangesNothing(t *testing.T) {
	t.Parallel()
	page := func(n int, body string) string {
		return warctest.Page(fmt.Sprint("http://a.cz/", n), body)
	}
	var nested bytes.Buffer // A member whose bytes hold another member as they are.
	stored, _ := gzip.NewWriterLevel(&nested, gzip.NoCompression)
	_, _ = stored.Write([]byte(page(0, strings.Repeat(warctest.Gzip(page(9, "inner")), 9))))
	require.NoError(t, stored.Close())
	pieces := []string{
		warctest.Gzip(page(1, "a")), warctest.Gzip(page(2, "b"), page(3, "c")), nested.String(),
		warctest.Gzip(warctest.Record("request", "http://a.cz/1", "POST /1 HTTP/1.1\r\n\r\nx")),
		warctest.Gzip(page(4, "d") + page(5, "e")),
		warctest.Gzip(page(6, "f"))[:90],
		"\r\n",
		page(7, ""),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		var file string
		for range random.IntN(12) {
			file += pieces[random.IntN(4+round%5)]
		}
		whole := io.NewSectionReader(strings.NewReader(file), 0, int64(len(file)))
		require.Equal(t, lines(Index(strings.NewReader(file), "a")),
			lines(inParallel(whole, "a", 50+random.Int64N(900))), "round %d", round)
	}
}
