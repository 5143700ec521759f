package main

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportSeederReportsWhatCameInAndWhatDidNot(t *testing.T) {
	t.Parallel()
	const dump = "../../internal/seeder/testdata/dump.json"
	in, _ := onServer(t)
	table := in.run("", "import", "seeder", dump, "--dry-run")
	assert.Regexp(t, `\n3 +success +Public without a valid contract +http://obec.example/`, table)
	assert.Regexp(t, `\nsource.source +13 +10 +1 +1: It has no seed`, table)
	assert.Regexp(t, `\nsessions.session +1 +0 +0 +1: This model is not imported`, table)

	var report seederReport
	printed := in.run("", "import", "seeder", dump, "--json")
	require.NoError(t, json.Unmarshal([]byte(printed), &report))
	assert.Contains(t, table, fmt.Sprintf("nothing stored: %d created", report.Created))
	assert.Equal(t, rejectedRow{6, "comments.comment 5: It was deleted or hidden in Seeder."},
		report.Rejected[0])
	assert.Len(t, report.Disagreements, 6)
	assert.Contains(t, in.run("[]", "import", "seeder", "-", "--json"),
		`{"created":0,"duplicates":0,"rejected":[],`)
	assert.Contains(t, in.fail("import", "seeder", in.file("url,title")), "no JSON dump")
}
