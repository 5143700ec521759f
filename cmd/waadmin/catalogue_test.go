package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAScriptImportsRecordsAndExportsTheCatalogue(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	in.run("url,title\na.cz,Áčko\nb.cz,Béčko\n", "import", "resources", "-", "--accept")
	in.run("code,label_cs\nph1,včely\n", "import", "subjects", "-", "--scheme", "czenas")
	report := in.run(
		"url,headings\na.cz,czenas:ph1\n", "import", "records", "-", "--accept", "--json",
	)
	assert.JSONEq(t, `{"created":1,"duplicates":0,"rejected":[]}`, report)

	for _, format := range []string{"dc", "marcxml", "mods", "marc"} {
		file := in.run(
			"", "export", "catalogue", "--format", format, "--replay-url", "https://replay.example",
		)
		assert.Contains(t, file, "včely", format)
		assert.Contains(t, file, "https://replay.example/web/*/http://a.cz/", format)
		assert.NotContains(t, file, "Béčko", format)
		assert.Contains(t,
			in.run("", "export", "catalogue", "--format", format, "--drafts"), "Béčko", format)
	}
}
