package staff_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
)

func TestMetricsHoldAllThatTheAlertsAndTheManualName(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, func(c *app.Config) {
		c.FreeSpace = func(string) (int64, error) { return 4242, nil }
	})
	ctx, at, client := t.Context(), e.StartSites(app.Exposure{}), apptest.NewClient(t)
	failJobs(t, e, 2)
	require.NoError(t, e.Harvests.ReportEngines(ctx))
	client.Get(at.Portal + "/resources/123456")
	client.Send("ODD", at.Portal+"/654321", "", nil)
	client.Header.Set("Authorization", "Bearer "+e.Token(e.User(accounts.Operator)))

	// A scrape that read a large table would wait here.
	tx, err := e.Config.Pool.Begin(ctx)
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(ctx)) }()
	_, err = tx.Exec(ctx, "LOCK TABLE captures, resources, contracts, results, history")
	require.NoError(t, err)
	scrape := client.AwaitText(at.Staff+"/metrics", `method="other"`)

	for _, line := range []string{
		`waadmin_http_requests_total{method="GET",route="/resources/:id",site="portal",status="404"} 1`,
		`waadmin_jobs{state="failed"} 2`, `waadmin_jobs_failing{kind="fickle"} 2`,
		`waadmin_runs{state="failed"} 0`, `waadmin_workers 1`,
		`waadmin_disk_free_bytes{folder="` + e.Config.DataDir + `"} 4242`,
	} {
		assert.Contains(t, scrape, line+"\n")
	}
	assert.NotRegexp(t, `ODD|/123456|/654321`, scrape)
	for _, file := range []string{"deploy/alerts.yml", "docs/monitoring.md"} {
		text, err := os.ReadFile("../../../" + file)
		require.NoError(t, err)
		names := regexp.MustCompile(`\b(waadmin|go|process)_\w+`).FindAllString(string(text), -1)
		require.Greater(t, len(names), 10)
		for _, name := range names {
			assert.Regexp(t, "(?m)^(# TYPE )?"+name+"[ {]", scrape, file)
		}
	}
}
