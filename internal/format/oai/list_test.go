package oai_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestFromAndUntilTakeInTheirWholeDayOrSecond(t *testing.T) {
	t.Parallel()
	m := newMemory(4)
	const half = 12 * time.Hour
	for i, offset := range []time.Duration{-half - 1, -half, half - 1, half} {
		m.items[i].Stamp = noon.Add(offset)
	}
	for period, want := range map[string][]string{
		"from=2026-03-01&until=2026-03-01":                     {"resource/2", "resource/3"},
		"from=2026-03-01T23:59:59Z&until=2026-03-01T23:59:59Z": {"resource/3"},
		"from=2026-03-02&until=9999-12-31":                     {"resource/4"},
		"from=2026-03-02T00:00:00Z":                            {"resource/4"},
		"until=2026-02-28":                                     {"resource/1"},
	} {
		assert.Equal(t, want, ids(m.ask(t, listDC+"&"+period)), period)
	}
}

func TestAListOfOnePageHasNoToken(t *testing.T) {
	t.Parallel()
	got := newMemory(200).ask(t, listDC)
	assert.Len(t, got.Body.Records, 200)
	assert.Nil(t, got.Body.Token)
}

func TestALongListCountsItsPagesAndEndsWithAnEmptyToken(t *testing.T) {
	t.Parallel()
	pages := newMemory(401).harvest(t, "verb=ListRecords&metadataPrefix=mods")
	require.Len(t, pages, 3)
	assert.Regexp(t, `^[\w-]+$`, pages[0].Body.Token.Text)
	assert.Equal(t, &token{pages[0].Body.Token.Text, 401, 0}, pages[0].Body.Token)
	assert.Equal(t, &token{pages[1].Body.Token.Text, 401, 200}, pages[1].Body.Token)
	assert.Equal(t, &token{"", 401, 400}, pages[2].Body.Token)
	assert.Equal(t, "mods", pages[2].Body.Records[0].Metadata.Root.XMLName.Local)
}

func TestAListThatGrowsMeanwhileRevisesItsSize(t *testing.T) {
	t.Parallel()
	pages := newMemory(450).harvest(t, newMemory(201).ask(t, listDC).next())
	require.Len(t, pages, 2)
	assert.Equal(t, 401, pages[0].Body.Token.Size)
	assert.Equal(t, &token{"", 450, 400}, pages[1].Body.Token)
}

func TestAListWhoseRestHasLeftItEndsWithNoRecordsMatch(t *testing.T) {
	t.Parallel()
	m := newMemory(201)
	first := m.ask(t, listDC+"&until=2026-03-01")
	m.items[200].Stamp = noon.AddDate(0, 0, 1)
	assert.Equal(t, "noRecordsMatch", m.ask(t, first.next()).code())
}

func TestPagingYieldsEachMatchingItemOnce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom([]string{time.DateOnly, time.RFC3339}).Draw(t, "layout")
		from := noon.Add(-time.Duration(rapid.IntRange(0, 60).Draw(t, "from")) * time.Hour)
		until := noon.Add(time.Duration(rapid.IntRange(0, 60).Draw(t, "until")) * time.Hour)
		first, last := from.Format(layout), until.Format(layout)
		size := rapid.SampledFrom([]int{0, 1, 200, 201, 600, 1500}).Draw(t, "size")
		gap, period := rapid.IntRange(1, 9).Draw(t, "gap"), rapid.IntRange(1, 99).Draw(t, "period")

		m := newMemory(0)
		var want []string
		for i := range size {
			item := newItem(1 + i*gap)
			item.Stamp = noon.Add(time.Duration(i%period-period/2)*time.Hour + time.Millisecond)
			if i%7 == gap {
				item.Sets = nil
			}
			m.items = append(m.items, item)
			stamp := item.Stamp.Format(layout)
			if first <= stamp && stamp <= last && slices.Contains(item.Sets, "art") {
				want = append(want, item.ID)
			}
		}
		query := "verb=ListIdentifiers&metadataPrefix=oai_dc&set=art&from=" + first + "&until=" + last
		pages := m.harvest(t, query)
		require.Equal(t, want, ids(pages...))
		require.Len(t, pages, max(1, (len(want)+199)/200))
	})
}
