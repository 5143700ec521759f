package whole_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/seeder"
)

func TestAnEntryOfABlacklistThatIsNoAddressWaitsForTheOfficer(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	moveIn := func(entries string) {
		var d dump
		d.add("blacklists.blacklist", 1, fields{"title": "Soud", "url_list": entries})
		l.moveIn(d.String(), seeder.Options{})
	}
	waiting := func() []seeder.Disagreement {
		page, err := l.Seeder.Disagreements(t.Context(), seeder.Filter{}, 0)
		require.NoError(t, err)
		return page.Items
	}
	entry := func(d seeder.Disagreement) string { return d.URL }

	moveIn("a.cz cz,b)/ */tajne/* cz,b)/")
	require.Equal(t, []string{"cz,b)/", "*/tajne/*"}, postgres.Map(waiting(), entry))
	at := l.StartSites(app.Exposure{})
	officer, list := l.SignedIn(at, accounts.ContractOfficer), at.Staff+"/contracts/seeder"
	assert.Regexp(t, `(?s)blacklist “Soud”.*\*/tajne/\*`, officer.Get(list).Body)

	officer.Post(fmt.Sprint(list, "/", waiting()[0].Source, "/settle"), nil)
	moveIn("www.c*.cz a.cz *.d.cz e.cz*, http://*.f.cz/x*y cz,b)/ */tajne/*")
	assert.Equal(t, []string{"*/tajne/*", "www.c*.cz"}, postgres.Map(waiting(), entry))
}
