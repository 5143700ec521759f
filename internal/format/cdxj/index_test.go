package cdxj_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/cdxj"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
)

func index(records ...string) (entries []cdxj.Entry, problems []error) {
	for entry, err := range cdxj.Index(strings.NewReader(strings.Join(records, "")), "in/a.warc") {
		if err != nil {
			problems = append(problems, err)
		} else {
			entries = append(entries, entry)
		}
	}
	return entries, problems
}

func post(contentType, body string, fields ...string) string {
	request := warctest.HTTP("POST /p HTTP/1.1", body,
		"Content-Type: "+contentType, fmt.Sprint("Content-Length: ", len(body)))
	return warctest.Record("request", "http://a.cz/p", request, fields...)
}

func TestALineHasTheFieldsOfCdxjIndexer(t *testing.T) {
	t.Parallel()
	record := warctest.Record("response", `http://www.a.cz/č"😀`,
		warctest.HTTP("HTTP/1.1 404 Not Found", "hello", "Content-Type: text/html; charset=utf-8"))
	entries, problems := index(record)
	require.Empty(t, problems)
	require.Len(t, entries, 1)
	assert.Equal(t, `cz,a)/%c4%8d"%f0%9f%98%80 20240501100000 `+
		`{"url": "http://www.a.cz/\u010d\"\ud83d\ude00", "mime": "text/html", "status": "404", `+
		`"digest": "sha1:VL2MMHO4YXUKFWV63YHTWSBM3GXKSQ2N", `+
		fmt.Sprintf(`"length": "%d", "offset": "0", "filename": "a.warc"}`, len(record)-4)+"\n",
		string(entries[0].AppendLine(nil)))
}

func TestOnlyRecordsWithContentAreListed(t *testing.T) {
	t.Parallel()
	entries, problems := index(
		warctest.Record("warcinfo", "", "software: test"),
		warctest.Record("request", "http://a.cz/", "GET / HTTP/1.1\r\n\r\n"),
		warctest.Record("metadata", "http://a.cz/", "a: b", "Content-Type: application/warc-fields"),
		warctest.Record("resource", "urn:log", "text", "Content-Type: text/plain"),
		warctest.Record("revisit", "http://a.cz/", "", "WARC-Payload-Digest: sha256:abc"),
	)
	require.Empty(t, problems)
	require.Len(t, entries, 2)
	assert.Equal(t, "text/plain", entries[0].MediaType)
	assert.Equal(t, "warc/revisit", entries[1].MediaType)
	assert.Equal(t, "sha256:abc", entries[1].Digest)
}

func TestAPostIsKeyedByItsBodyWhicheverRecordComesFirst(t *testing.T) {
	t.Parallel()
	const form, id, link = "application/x-www-form-urlencoded",
		"WARC-Record-ID: <urn:1>", "WARC-Concurrent-To: <urn:1>"
	entries, problems := index(
		post(form, "n=1", id), warctest.Page("http://a.cz/p", "", link),
		warctest.Page("http://a.cz/p", "", id), post(form, "n=2", link),
		warctest.Page("http://a.cz/p", "", "WARC-Record-ID: <urn:2>"), post(form, "n=3", link),
	)
	require.Empty(t, problems)
	require.Len(t, entries, 3)
	assert.Equal(t, "cz,a)/p?__wb_method=post&n=1", entries[0].Key)
	assert.Equal(t, "cz,a)/p?__wb_method=post&n=2", entries[1].Key)
	assert.Equal(t, "cz,a)/p", entries[2].Key, "that request belongs to another response")
}

func TestRequestBodiesBecomeQueries(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ contentType, body, query string }{
		{"application/x-www-form-urlencoded", "a=%C4%8D+b&c=100%", "a=č b&c=100%"},
		{"application/x-www-form-urlencoded", "\xff", "__wb_post_data=/w=="},
		{
			"application/json", `{"b":[1,{"c":null},2.50],"a":true,"d":1e3,"e":"x y"}`,
			"b=1&c=None&b.2_=2.5&a=True&d=1000.0&e=x+y",
		},
		{"application/json", "{\"a\":1}\n{\"a\":2}", "a=1&a.2_=2"},
		{"application/json", "{", ""},
		{"text/plain", "hi", "__wb_post_data=aGk="},
		{
			"multipart/form-data; boundary=X",
			"--X\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\nb^c\r\n--X--\r\n", "a=b%5Ec",
		},
		{"image/png", strings.Repeat("\x00", 9000), "__wb_post_data=" + strings.Repeat("A", 4081)},
	} {
		entries, _ := index(post(test.contentType, test.body), warctest.Page("http://a.cz/p", ""))
		require.Len(t, entries, 1)
		assert.Equal(t, test.query, entries[0].RequestBody)
	}
}

func TestARecordWithoutDateOrURLIsReportedAndTheNextIsRead(t *testing.T) {
	t.Parallel()
	entries, problems := index(
		warctest.Page("http://a.cz/1", "", "WARC-Date: yesterday"),
		warctest.Page("", ""),
		warctest.Page("http://a.cz/3", ""),
	)
	require.Len(t, problems, 2)
	assert.EqualError(t, problems[0],
		`in/a.warc: offset 0: the record's date is not valid: "yesterday"`)
	assert.ErrorContains(t, problems[1], "names no URL")
	assert.Len(t, entries, 1)
}

func FuzzEveryLineIsAKeyATimeAndJSON(f *testing.F) {
	f.Add("http://a.cz/\xe8", "application/json", `{"a":[1.5,"\n"]}`)
	f.Add("dns:a.cz", "multipart/mixed; boundary=X", "--X\r\n\r\nb\r\n--X--")
	f.Fuzz(func(t *testing.T, target, contentType, body string) {
		entries, _ := index(post(contentType, body), warctest.Page("http://a.cz/p", ""),
			warctest.Record("response", target, body))
		for _, entry := range entries {
			line := string(entry.AppendLine(nil))
			require.Regexp(t, `^[!-~]+ \d{14} \{[ -~]+\}\n$`, line)
			require.True(t, json.Valid([]byte(strings.SplitN(line, " ", 3)[2])), line)
		}
	})
}
