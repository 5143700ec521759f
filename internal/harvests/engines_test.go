package harvests_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/heritrix"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/views/paths"
)

func TestAPresetIsRefusedWhatItsEngineCannotHonour(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	in := harvests.PresetDetails{
		Name: "Outside", Engine: crawl.Heritrix, Conditional: true, Bandwidth: "1",
		Profile: e.Profile(apptest.NewClub(t)).ID,
	}
	_, err := e.Harvests.SavePreset(t.Context(), e.Admin, harvests.Preset{}, in)
	assert.Equal(t, map[string]string{
		"conditional": "engine_cannot", "bandwidth": "engine_cannot", "profile": "profile_unsuited",
	}, apptest.Problems(t, err))

	harvest := e.Preset(crawl.Mixed, in.Profile)
	harvest.Engine = crawl.Browsertrix
	_, err = e.Harvests.Create(t.Context(), e.Admin, harvest, nil)
	assert.Equal(t, map[string]string{"engine": "engine_against_preset"}, apptest.Problems(t, err))
}

func TestARunWithoutItsEngineWaitsAndTheOperatorSeesWhy(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	e.Accepted("http://127.0.0.1/")
	run := e.Start(e.Preset(crawl.Heritrix, 0))
	at := e.StartSites(app.Exposure{})
	operator := e.SignedIn(at, accounts.Operator)
	e.StartWorkers()
	operator.AwaitText(at.Staff+paths.Run(run.ID), "no worker has its engine")
	operator.AwaitText(at.Staff+"/engines", "no Chromium is installed")
	operator.AwaitText(at.Staff+"/engines", "Jobs at work: 0 · waiting: 1")

	require.NoError(t, e.Harvests.Cancel(t.Context(), e.Admin, run.ID))
	assert.Equal(t, harvests.Cancelled, e.AwaitRun(run.ID, harvests.Run.Over).State)
}

func TestATemplateMustKeepHeritrixBehindTheGuard(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	save := func(text string) error {
		return e.Harvests.SaveTemplate(t.Context(), e.Admin, harvests.Template{Text: text, Version: 1})
	}
	for text, want := range map[string]string{
		"<beans/>": "template_unguarded", "<beans>": "template_broken",
		"{{.Nothing}}": "template_broken",
	} {
		assert.Equal(t, map[string]string{"heritrix_template": want}, apptest.Problems(t, save(text)))
	}
	own := heritrix.UsualTemplate + "<!-- ours -->"
	require.NoError(t, save(own))
	settings, err := e.Harvests.Settings(t.Context())
	require.NoError(t, err)
	assert.Equal(t, own, settings.Template)
}
