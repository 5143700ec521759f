//go:build interop

package interop

import (
	"net/netip"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive/ingest"
)

func TestTheCDXAPIAnswersAsPywbDoes(t *testing.T) {
	t.Parallel()
	file := filepath.Join(os.Getenv("WAADMIN_INTEROP_DATA"), "archives", "iana.warc.gz")
	e := apptest.New(t)
	_, err := e.Ingests.Take(t.Context(), e.Admin, file, ingest.Options{})
	require.NoError(t, err)
	room := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	ours := e.StartSites(app.Exposure{ReadingRoom: room}).Replay + "/"
	theirs := startPywb(t, []string{file})
	client := apptest.NewClient(t)
	const css = "url=iana.org/_css/2013.1/screen.css"
	for _, query := range []string{
		css, css + "&from=201401262008&to=201401262010", css + "&sort=reverse&limit=3",
		css + "&sort=closest&closest=20140126200920&limit=4", css + "&filter=!mime:revisit",
		"url=iana.org/domains*",
		// Unlike pywb, we list a folder's own page under it.
		"url=iana.org/domains/&matchType=prefix&filter==status:200&filter=!=urlkey:org,iana)/domains",
		"url=*.iana.org", "url=www.iana.org&matchType=host&filter=~url:.*svg$&limit=5",
	} {
		for _, form := range []string{
			"&fl=urlkey,timestamp,url,mime,digest,length,offset", "&output=json&fl=url,mime",
			"&output=text&fl=timestamp,url",
		} {
			want := client.Get(theirs + "cdx?" + query + form).Body
			require.NotEmpty(t, want, query)
			assert.Equal(t, want, client.Get(ours+"cdx?"+query+form).Body, query+form)
		}
	}
}
