package archive_test

import (
	"crypto/sha1"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/warc"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestARevisitHasItsOwnHeaderAndItsOriginalsPayload(t *testing.T) {
	f := setup(t)
	hexDigest := fmt.Sprintf("WARC-Payload-Digest: SHA1:%x", sha1.Sum([]byte("same")))
	f.add("later.warc.gz",
		warctest.Revisit("http://b.cz/copy", "<http://a.cz/>", "same", dated(second(9))),
		warctest.Revisit("http://a.cz/", "", "same", dated(second(9))),
	)
	f.add("first.warc",
		warctest.Record("response", "http://a.cz/",
			warctest.HTTP("HTTP/1.1 404 No", "same", "Content-Type: a/b"), hexDigest),
		warctest.Page("http://a.cz/", "other", dated(second(5))),
	)
	for _, address := range []string{"http://b.cz/copy", "http://a.cz/"} {
		capture := f.closest(address, second(9))
		assert.True(t, capture.IsRevisit())
		assert.Equal(t, "same", f.body(address, second(9)))
		assert.Equal(t, http.StatusOK, f.open(capture).Status)
		assert.Equal(t, "text/html", f.open(capture).Header.Get("Content-Type"))
	}
}

func TestANotModifiedRevisitIsWhatTheAddressGaveLast(t *testing.T) {
	f := setup(t)
	const profile = "WARC-Profile: http://netpreserve.org/warc/1.0/revisit/server-not-modified"
	notModified := warctest.HTTP("HTTP/1.1 304 Not Modified", "")
	f.add("a.warc",
		warctest.Page("http://b.cz/", "shared"),
		warctest.Revisit("http://a.cz/", "http://b.cz/", "shared", dated(second(1))),
		warctest.Record("revisit", "http://a.cz/", notModified, profile, dated(second(2))),
		warctest.Record("revisit", "http://a.cz/", "", profile, dated(second(3)),
			"WARC-Payload-Digest: "+warc.Digest(nil)),
		warctest.Page("http://a.cz/", "changed", dated(second(9))),
	)
	for _, at := range []time.Time{second(2), second(3)} {
		assert.Equal(t, at, f.closest("http://a.cz/", at).At)
		assert.Equal(t, "shared", f.body("http://a.cz/", at))
		assert.Equal(t, http.StatusOK, f.open(f.closest("http://a.cz/", at)).Status)
	}
}

func TestARevisitWithoutItsOriginalIsFoundAndPassedOver(t *testing.T) {
	f := setup(t)
	file := f.add("a.warc",
		warctest.Page("http://a.cz/", "old"),
		warctest.Page("http://elsewhere.cz/", "lost"),
		warctest.Revisit("http://a.cz/", "http://gone.cz/", "lost", dated(second(5))),
		warctest.Revisit("http://a.cz/sound", "http://a.cz/", "old"),
		warctest.Revisit("http://a.cz/self", "", "x", "WARC-Refers-To-Date: "+warctest.Date),
	)
	assert.Equal(t, "old", f.body("http://a.cz/", second(5)))
	orphans, _, err := f.Orphans(t.Context(), file)
	require.NoError(t, err)
	assert.EqualValues(t, 2, orphans)
}

func TestAPayloadIsFoundOnlyByItsBytesAndWhileItIsWhole(t *testing.T) {
	f := setup(t)
	find := func(body string, chunked bool) (warc.Original, error) {
		return f.FindPayload(t.Context(), warc.Identify(strings.NewReader(body), chunked))
	}
	// The record stands for one whose SHA-1 collides with another payload's.
	stated := warc.Digest([]byte("twin"))
	f.add("a.warc.gz",
		warctest.Record("response", "http://a.cz/chunked",
			warctest.HTTP("HTTP/1.1 200 OK", "2\r\nhi\r\n0\r\n\r\n", "Transfer-Encoding: chunked")),
		warctest.Page(
			"http://a.cz/", "held", "WARC-Payload-Digest: "+stated, "WARC-Record-ID: <urn:1>",
		),
	)
	original, err := find("held", true)
	require.NoError(t, err)
	assert.Equal(
		t, warc.Original{URL: "http://a.cz/", At: second(0), ID: "<urn:1>", Digest: stated}, original,
	)
	_, err = find("twin", false)
	assert.ErrorIs(t, err, fault.ErrNotFound)
	_, err = find("hi", true)
	assert.NoError(t, err)
	_, err = find("hi", false)
	assert.ErrorIs(t, err, fault.ErrNotFound, "pywb would show the chunk marks")

	apptest.FlipByte(t, filepath.Join(f.dir, "a.warc.gz"))
	_, err = find("held", false)
	assert.ErrorAs(t, err, new(*warc.DamageError))
}
