package browsing_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestABehaviourIsCheckedAndCodeIsForAdministrators(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	save := func(by accounts.User, kind browsing.Kind, code string, steps ...crawl.Step) error {
		return postgres.Done(e.Browsing.SaveBehaviour(t.Context(), by, browsing.Behaviour{Kind: kind},
			browsing.BehaviourDetails{Name: string(kind), URL: "www.a.cz", Code: code, Steps: steps}))
	}
	curator := e.User(accounts.Curator)
	assert.ErrorIs(t, save(curator, browsing.Script, "yield 1"), fault.ErrForbidden)
	for code, want := range map[string]string{"if ) {}": "script", "yield (((": "script_unfinished"} {
		problems := apptest.Problems(t, save(e.Admin, browsing.Script, code))
		assert.Equal(t, map[string]string{"code": want}, problems, code)
	}
	err := save(curator, browsing.Steps, "",
		crawl.Step{Do: crawl.Repeat, What: "2"}, crawl.Step{Do: crawl.Click})
	assert.Equal(t,
		map[string]string{"steps[0].do": "nothing_to_repeat", "steps[1].what": "step_what"},
		apptest.Problems(t, err))

	require.NoError(t, save(e.Admin, browsing.Script, "await page.sleep(1); yield 1"))
	require.NoError(t, save(curator, browsing.Steps, "", crawl.Step{}, crawl.Step{Do: crawl.Scroll}))
	for seed, want := range map[string]int{"http://shop.a.cz/": 2, "http://b.cz/": 0} {
		seeds := []weburl.Scope{{URL: weburl.MustParse(seed)}}
		list, err := e.Browsing.BehavioursFor(t.Context(), seeds)
		require.NoError(t, err)
		assert.Len(t, list, want, seed)
	}
}
