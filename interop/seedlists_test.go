//go:build interop

package interop

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/imports"
)

// The counts are those of rows, by the lists' own description.
func TestRealSeedListsImportWithEveryRowAccountedFor(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct{ rows, rejected int }{
		"usagov.csv":                                   {564, 5},
		"PURL_server_domains_20240214.csv":             {1693, 0},
		"PURL_server_domains_20240214_non_gov_mil.csv": {155, 0},
		"mil_2-20250210.xlsx":                          {141, 0},
		"EoT archive submission - DoW 12-19-24.txt":    {133, 0},
		"edgi-gov-seeds.csv":                           {404, 0},
	} {
		content, err := os.ReadFile(filepath.Join(os.Getenv("WAADMIN_INTEROP_DATA"), "seedlists", name))
		require.NoError(t, err, "name the folder of sample files in DATA")
		e := apptest.New(t)
		run := func() imports.Report {
			file := bytes.NewReader(content)
			report, err := e.Imports.Run(t.Context(), e.Admin, "resources", file, imports.Options{}, nil)
			require.NoError(t, err, name)
			return report
		}
		first := run()
		t.Logf("%s: %+v", name, first)
		assert.Equal(t, want.rows, first.Rows(), name)
		assert.Equal(t, want.rejected, first.Rejected, name)
		assert.Equal(
			t, imports.Report{Duplicates: want.rows - want.rejected, Rejected: want.rejected}, run(),
		)
	}
}
