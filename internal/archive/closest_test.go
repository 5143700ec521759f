package archive_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestClosestIsNearestInTimeOnEitherSide(t *testing.T) {
	f := setup(t)
	f.add("a.warc",
		warctest.Page("http://a.cz/", "early", dated(second(10).Add(900*time.Millisecond))),
		warctest.Page("https://www.a.cz/", "late", dated(second(20))),
	)
	for at, want := range map[time.Time]string{
		second(0): "early", second(15): "early", second(16): "late", second(99): "late", {}: "late",
	} {
		assert.Equal(t, want, f.body("http://a.cz/", at), at)
	}
	assert.Equal(t, second(10), f.closest("http://a.cz/", second(0)).At)
}

func TestARedirectToItsOwnKeyIsNeverGiven(t *testing.T) {
	f := setup(t)
	f.add("a.warc",
		redirect("http://a.cz/dir", "https://a.cz/dir"),
		redirect("https://a.cz/dir", "//www.a.cz/dir"),
		redirect("https://www.a.cz/dir", "dir/"),
		warctest.Page("https://www.a.cz/dir/", "listing", dated(second(5))),
		redirect("http://a.cz/loop", "/loop"),
		redirect("http://a.cz/old", "/new"),
	)
	assert.Equal(t, "https://www.a.cz/dir/", f.closest("http://a.cz/dir", second(0)).URL.String())
	assert.Equal(t, 301, f.closest("http://a.cz/old", second(0)).Status)
	_, err := f.Closest(t.Context(), weburl.MustParse("http://a.cz/loop"), second(0))
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestWithinASecondTheExactAddressWins(t *testing.T) {
	f := setup(t)
	addresses := []string{
		"http://a.cz/A.html", "http://a.cz/a.html", "https://a.cz/a.html", "http://www.a.cz/a.html",
	}
	var records []string
	for _, address := range addresses {
		records = append(records, warctest.Page(address, address))
	}
	f.add("a.warc.gz", records...)
	for _, address := range addresses {
		for _, at := range []time.Time{second(-5), second(0), second(5), {}} {
			assert.Equal(t, address, f.body(address, at))
		}
	}
}

func TestAnotherSpellingOfThePathWinsOnlyInAnotherVisit(t *testing.T) {
	f := setup(t)
	nextYear := second(0).AddDate(1, 0, 0)
	f.add("a.warc",
		warctest.Page("http://a.cz/A.html", "upper"),
		warctest.Page("http://a.cz/a.html", "lower", dated(second(600))),
		warctest.Page("http://a.cz/a.html", "renamed", dated(nextYear)),
	)
	assert.Equal(t, "upper", f.body("http://a.cz/A.html", second(600)))
	assert.Equal(t, "lower", f.body("http://a.cz/a.html", second(0)))
	assert.Equal(t, "renamed", f.body("http://a.cz/A.html", nextYear))
}

func TestOfTwoFetchesInOneSecondTheLaterWins(t *testing.T) {
	f := setup(t)
	f.add("a.warc", warctest.Page("http://a.cz/", "busy"), warctest.Page("http://a.cz/", "page"))
	assert.Equal(t, "page", f.body("http://a.cz/", second(-1)))
	assert.Equal(t, "page", f.body("http://a.cz/", second(1)))
}

func TestTheAnswerToAPostIsNotTheCaptureOfItsAddress(t *testing.T) {
	f := setup(t)
	f.add("a.warc",
		warctest.Record("request", "http://a.cz/", "POST / HTTP/1.1\r\n\r\n"),
		warctest.Page("http://a.cz/", "thank you"),
	)
	_, err := f.Closest(t.Context(), weburl.MustParse("http://a.cz/"), second(0))
	assert.ErrorIs(t, err, fault.ErrNotFound)
}

func TestCapturesArePagedNewestFirstAndHaveNeighbours(t *testing.T) {
	f := setup(t)
	f.add("a.warc",
		warctest.Page("http://a.cz/", "", dated(second(1))),
		warctest.Page("http://a.cz/", "", dated(second(2))),
		warctest.Page("https://a.cz/", "", dated(second(2))),
		redirect("http://a.cz/", "https://a.cz/", dated(second(3))),
		warctest.Page("https://a.cz/", "", dated(second(4))),
		warctest.Page("http://a.cz/other", "", dated(second(5))),
	)
	u := weburl.MustParse("http://a.cz/")
	first, err := f.Captures(t.Context(), u, time.Time{}, 2)
	require.NoError(t, err)
	require.Len(t, first, 2)
	assert.Equal(t, u, first[1].URL)
	rest, err := f.Captures(t.Context(), u, first[1].At, 2)
	require.NoError(t, err)
	require.Len(t, rest, 1)

	times, err := f.TimesAround(t.Context(), rest[0], 2)
	require.NoError(t, err)
	assert.Equal(t, []time.Time{second(1), second(2), second(4)}, postgres.Map(times, time.Time.UTC))
}
