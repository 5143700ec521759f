package searchtest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/search"
)

func crowding(f fixture) {
	f.Contract(apptest.Terms("a.cz"))
	var records []string
	for i := range search.MostTexts + 200 {
		records = append(
			records, warctest.Page(fmt.Sprint("http://a.cz/b/", i), fmt.Sprint("<title>voda</title>", i)),
		)
	}
	f.Archived(append(records, warctest.Page("http://a.cz/", "a trochu voda"))...)
	f.IndexTexts()
	results := f.search(search.Request{Query: "voda", Page: 1})
	assert.True(f.t, results.More && results.HasNext)
	f.TakeDown(access.Order{URL: "a.cz/b"})
	f.finds("a.cz/", search.Request{Query: "voda"})
	assert.False(f.t, f.search(search.Request{Query: "voda"}).More)
}

func paging(f fixture) {
	const sites = 200
	require.NoError(f.t, f.Search.Configure(f.t.Context(), f.Admin, search.Settings{
		Everything: true, Version: 1,
	}))
	var records []string
	for i := range sites {
		home := fmt.Sprintf("http://s%d.cz/", i)
		records = append(records, warctest.Page(home, fmt.Sprint("voda ", i)))
	}
	f.Archived(records...)
	f.IndexTexts()
	seen, request := map[string]int{}, search.Request{Query: "voda", InReadingRoom: true}
	assert.True(f.t, f.search(request).More, "the first page needs only some of the texts")
	for more := true; more; request.Page++ {
		results := f.search(request)
		for _, site := range results.Sites {
			seen[site.Name]++
		}
		more = results.HasNext
	}
	assert.Len(f.t, seen, sites)
	assert.Equal(f.t, sites/10, request.Page)
}

func long(f fixture) {
	f.Contract(apptest.Terms("a.cz"))
	var varied strings.Builder
	for i := range 200_000 {
		varied.WriteString(strconv.FormatInt(int64(i), 36) + " ")
	}
	f.Archived(
		warctest.Page(
			"http://a.cz/1", strings.Repeat("a zase ", 50_000)+"a konec "+strings.Repeat("x", 5000),
		),
		warctest.Page("http://a.cz/2", "začátek "+varied.String()),
	)
	f.IndexTexts()
	f.finds("a.cz/1", search.Request{Query: `"zase a konec"`})
	f.finds("a.cz/2", search.Request{Query: "zacatek"})
}
