package replay_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/replay"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestPathsAreReadHoweverTheyAreSpelled(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]string{
		"/web/20240501100000id_/https://a.cz/x?y": "/web/20240501100000id_/https://a.cz/x?y",
		"/web/20240501100000123/http://a.cz":      "/web/20240501100000/http://a.cz/",
		"/web/2024im_/https:/a.cz//x":             "/web/20241231235959im_/https://a.cz//x",
		"/web/202402/a.cz:8080/x":                 "/web/20240229235959/http://a.cz:8080/x",
		"/web/20240///a.cz":                       "/web/20240930235959/http://a.cz/",
		"/web/2024050110/h%C3%A1%C4%8Dky.cz":      "/web/20240501105959/http://xn--hky-ela4t.cz/",
		"/web/127.0.0.1:81/1/x":                   "/web/http://127.0.0.1:81/1/x",
		"/web/a.cz/?u=http://b.cz/":               "/web/http://a.cz/?u=http://b.cz/",
		"/web/id_/HTTP://a.cz/%2F":                "/web/id_/http://a.cz/%2F",
	} {
		request, err := replay.ParsePath(path)
		require.NoError(t, err, path)
		assert.False(t, request.List)
		assert.Equal(t, want, replay.Path(request.At, request.Modifier, request.URL))
	}
}

func TestAStarAsksForTheList(t *testing.T) {
	t.Parallel()
	request, err := replay.ParsePath("/web/*/a.cz")
	require.NoError(t, err)
	assert.Equal(t, replay.Request{URL: weburl.MustParse("http://a.cz/"), List: true}, request)
}

func TestOtherPathsAreNotFound(t *testing.T) {
	t.Parallel()
	for _, path := range []string{
		"/", "/web/", "/web/2024/", "/web/202413/a.cz", "/web/20230229/a.cz", "/web/202400/a.cz",
		"/web/2024/ftp://a.cz/", "/web/2024/file:///x", "/web/2024zz_/http://a.cz/",
	} {
		_, err := replay.ParsePath(path)
		assert.ErrorIs(t, err, fault.ErrNotFound, path)
	}
}

func TestPathsAreInUTC(t *testing.T) {
	t.Parallel()
	at := time.Date(2024, 5, 1, 12, 0, 0, 0, time.FixedZone("Prague", 2*60*60))
	assert.Equal(t, web+"/http://a.cz/", replay.Path(at, "", weburl.MustParse("http://a.cz")))
}

func TestAnEscapedRequestIsLedBackByItsReferer(t *testing.T) {
	t.Parallel()
	const site = "http://replay.test"
	for _, test := range []struct{ target, referer, want string }{
		{"/logo.png?v=1", site + web + "cs_/https://a.cz/x/y", web + "/https://a.cz/logo.png?v=1"},
		{"//b.cz/x", site + web + "/https://a.cz/", web + "/https://a.cz//b.cz/x"},
		{"/logo.png", "http://other.test" + web + "/https://a.cz/", ""},
		{"/logo.png", site + "/web/*/https://a.cz/", ""},
		{"/logo.png", "", ""},
		{web + "/https://a.cz/gone", site + web + "/https://a.cz/", ""},
	} {
		r := httptest.NewRequest(http.MethodGet, site+test.target, nil)
		r.Header.Set("Referer", test.referer)
		path, ok := replay.FromReferer(r)
		assert.Equal(t, test.want, path)
		assert.Equal(t, test.want != "", ok)
	}
}

func FuzzAParsedPathCanBeMadeAgain(f *testing.F) {
	f.Add("2024if_/https:/a.cz/x?y")
	f.Add("[::1]:81")
	f.Fuzz(func(t *testing.T, path string) {
		request, err := replay.ParsePath("/web/" + path)
		if err != nil || request.List {
			return
		}
		again, err := replay.ParsePath(replay.Path(request.At, request.Modifier, request.URL))
		require.NoError(t, err)
		require.Equal(t, request, again)
	})
}
