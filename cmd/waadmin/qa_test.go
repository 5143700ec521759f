package main

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
)

func TestTheQualityReportChecksARunThatNoWorkerHasSeen(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	seed := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<html><h1>Stránka nenalezena</h1>")
	}))
	printed := func(args ...string) string {
		out, err := in.command(args...).Output()
		require.NoError(t, err, args)
		return string(out)
	}
	printed("import", "resources", apptest.WriteFile(t, "a.csv", "url\n"+seed), "--accept")
	printed("harvest", "create", "All", "--delay", "0")
	printed("harvest", "run", "All", "--wait")

	assert.JSONEq(t, `[{"seed": "`+seed+`", "verdict": "fail", "kinds": ["not-found"], "findings": [
		"A “not found” page in place of content. The page says “Stránka nenalezena”."]}]`,
		printed("qa", "report", "1", "--json"))
	assert.Contains(t, printed("qa", "report", "1", "--format", "csv"), "fail,fail,not-found")
	assert.Equal(t, "run 1, All #1: 0 pass, 0 review, 1 fail\n", printed("qa", "report"))
	assert.Error(t, in.command("qa", "report", "2").Run())
}
