package traps_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/crawl/traps"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestAPageWithATextOfItsOwnIsNeverCutFromACalendar(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		watch := traps.New()
		for i, days := range rapid.SliceOfN(rapid.IntRange(-20_000, 20_000), 50, 200).Draw(t, "days") {
			u := at(today.AddDate(0, 0, days).Format("/calendar/2006-01-02"))
			_, ok := watch.Admit(u)
			require.True(t, ok)
			watch.Saw(u, traps.Fingerprint([]byte(spell(i))))
		}
	})
}

func TestMemoryIsBoundedWhateverIsSeen(t *testing.T) {
	t.Parallel()
	watch := traps.New()
	for n := range 20_000 {
		for _, target := range []string{
			fmt.Sprintf("/%d/2020-01-%02d", n/40, n%28+1),
			fmt.Sprintf("/?f=%d,%d,%d&%s=1&PHPSESSID=1", n, n+1, n+2, spell(n%3000)),
			"/?f=1,2", fmt.Sprintf("/?f=%d,a,b", n), "/one/two/one/two/" + spell(n),
		} {
			watch.Admit(at(target))
			watch.Saw(at(target), uint64(n)*0x9e3779b97f4a7c15)
		}
	}
	restored(t, watch)
}

func TestEmptyCalendarPagesLookAlike(t *testing.T) {
	t.Parallel()
	want := traps.Fingerprint([]byte("Akce"))
	for _, body := range []string{
		"<h1>Akce: Čtvrtek 3.\u00a0ZÁŘÍ 2026</h1>", "akce \xe8ervenec", "Akce, M&auml;rz&nbsp;1",
		"Akce May 22nd<script>x('</b>')</SCRIPT><!-- > y --><style>z</style>", "Akce 0,023",
		`<a href="?sid=x">Akce</a>&#250;nor`,
	} {
		assert.Equal(t, want, traps.Fingerprint([]byte(body)), body)
	}
	assert.NotEqual(t, want, traps.Fingerprint([]byte("Akce: ples")))
}

func FuzzFingerprint(f *testing.F) {
	f.Add([]byte("<p>1,5 M&auml;rz\u00a0<img src=a?b><script></script><!--"))
	f.Fuzz(func(t *testing.T, body []byte) {
		assert.Equal(t, traps.Fingerprint(body), traps.Fingerprint(append([]byte("1. May "), body...)))
	})
}

func FuzzAdmit(f *testing.F) {
	f.Add("/calendar/2150/01/02;jsessionid=1?a=1,2")
	f.Add("/calendar?year=2150&month=1&date=1")
	f.Add("/abc/abc/abc/abc/1.2.2020")
	f.Add("cal/2100.01?")
	f.Fuzz(func(t *testing.T, target string) {
		u, err := weburl.Parse(origin + "/" + target)
		if err != nil {
			return
		}
		watch := traps.New()
		watch.Saw(u, 1)
		assert.LessOrEqual(t, len(traps.SeenKey(u)), len(u.String()))
		if trap, ok := watch.Admit(u); !ok {
			requireCovers(t, trap, u)
		}
	})
}

func FuzzUnmarshalBinary(f *testing.F) {
	f.Add([]byte(`{"calendars":[{"texts":[1]}],"filters":{"shapes":{"1":true}},"sessions":[]}`))
	f.Fuzz(func(_ *testing.T, data []byte) {
		watch, u := traps.New(), at("/2020/01?a=1&PHPSESSID=1")
		if watch.UnmarshalBinary(data) == nil {
			watch.Saw(u, 1)
			watch.Admit(u)
		}
	})
}
