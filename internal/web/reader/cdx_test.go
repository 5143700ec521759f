package reader_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func TestTheCDXAPIAnswersAsPywbsClientsAsk(t *testing.T) {
	at, client := versions(t)
	const years = "url=a.cz/blog&fl=timestamp&output=text"
	for query, want := range map[string]string{
		years:                                                "20210301 20220301 20220901 20240301",
		years + "&from=2022&to=202209":                       "20220301 20220901",
		years + "&sort=reverse&limit=2":                      "20240301 20220901",
		years + "&sort=reverse&to=2021":                      "20210301",
		years + "&sort=closest&closest=202207":               "20220901 20220301 20210301 20240301",
		years + "&closest=20230301&limit=1":                  "20220901",
		years + "&filter=mime:revisit":                       "20220301",
		years + "&filter=!~url:https&filter==statuscode:200": "20210301 20220301",
		years + "&collapse=digest":                           "20210301 20220901",
		years + "&page=0&limit=1":                            "20210301",
		"url=a.cz/blog*&fl=url&from=202405": "http://a.cz/blog/first " +
			"http://a.cz/blog2",
		"url=a.cz/blog/*&fl=url&from=202405":                    "http://a.cz/blog/first",
		"url=a.cz/x&matchType=host&fl=url&limit=1&sort=reverse": "http://a.cz/blog2",
		"url=*.a.cz&fl=urlkey,access&filter=mime:image":         "cz,a,img)/a.png reading-room",
		"url=a.cz&matchType=domain&fl=url&filter=a-b":           "",
		"url=a.cz/nothing":             "",
		"url=a.cz/*&showNumPages=true": `{"blocks":1,"pageSize":5,"pages":1}`,
	} {
		reply := client.Get(at.Replay + "/cdx?output=text&" + query)
		assert.Equal(t, http.StatusOK, reply.Status, query)
		assert.Equal(
			t, want, strings.Join(strings.Fields(strings.ReplaceAll(reply.Body, "100000\n", " ")), " "),
			query,
		)
	}
	assert.Regexp(t, `^cz,a\)/blog2 20240501100000 \{"url": "http://a.cz/blog2", `+
		`"mime": "text/html", `+
		`"status": "200", "digest": "\w{32}", "length": "\d+", "offset": "\d+", "filename": ".+"\}\n$`,
		client.Get(at.Replay+"/cdx?url=a.cz/blog2").Body)
	assert.JSONEq(
		t, `{"status": "200"}`, client.Get(at.Replay+"/cdx?url=a.cz/blog2&output=json&fl=status").Body,
	)

	assert.Equal(t, http.StatusBadRequest, client.Get(at.Replay+"/cdx?url=*.cz").Status)
	assert.Equal(t, http.StatusNotFound, client.Get(at.Replay+"/web/*/*.cz").Status)

	lines := strings.Split(
		client.Get(at.Replay+"/cdx?"+years+"&limit=3&showResumeKey=true").Body, "\n",
	)
	require.Len(t, lines, 6)
	assert.Equal(
		t, "20240301100000\n", client.Get(at.Replay+"/cdx?"+years+"&resumeKey="+lines[4]).Body,
	)
	for _, bad := range []string{
		"url=", "from=x", "limit=-1", "filter=~(", "output=xml", "page=1", "matchType=x",
	} {
		name, _, _ := strings.Cut(bad, "=")
		reply := client.Get(at.Replay + "/cdx?" + strings.TrimPrefix(years+"&"+bad, years+"&url"))
		assert.Equal(t, http.StatusBadRequest, reply.Status, bad)
		assert.Contains(t, reply.Body, name+":", bad)
	}
}

func TestPagesOfTheCDXAPICountNoBlockedCapture(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	var records []string
	for i := range 3001 {
		records = append(records,
			warctest.Page(fmt.Sprint("http://a.cz/b/", i), ""),
			warctest.Page(fmt.Sprint("http://a.cz/c/", i), ""))
	}
	e.Archived(records...)
	e.TakeDown(access.Order{URL: "a.cz/b"})
	at, client := e.StartSites(app.Exposure{}), apptest.NewClient(t)
	ask := func(query string) string {
		return client.Get(at.Replay + "/cdx?pageSize=1&url=" + query).Body
	}
	assert.Equal(t, ask("a.cz/none/*&showNumPages=true"), ask("a.cz/b/*&showNumPages=true"))
	assert.Contains(t, ask("a.cz/*&showNumPages=true"), `"pages":2`)
	assert.Equal(t, 3000, strings.Count(ask("a.cz/*&page=0"), "\n"))
	assert.Regexp(t, `^cz,a\)/c/999 .*\n$`, ask("a.cz/*&page=1"))
}
