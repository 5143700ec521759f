package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAScriptImportsContractsAndTakedownsAndAsksWhy(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	var report struct {
		Created  int
		Rejected []struct{ Reason string }
	}
	list := "vydavatel;url;číslo;od;do\n" +
		"Áčko;a.cz;7/2019;1. 3. 2019;\nBéčko;b.cz;8/2019;2020-01-01;2019-01-01\n"
	require.NoError(t,
		json.Unmarshal([]byte(in.run(list, "import", "contracts", "-", "--json")), &report))
	assert.Equal(t, 1, report.Created)
	require.Len(t, report.Rejected, 1)
	assert.Contains(t, report.Rejected[0].Reason, "before")
	assert.Contains(t, in.run("", "export", "contracts"), "7/2019")
	in.run("url,reason\na.cz/private,An order\n", "import", "takedowns", "-")

	ask := func(address string) (answer map[string]any) {
		require.NoError(t, json.Unmarshal([]byte(in.run("", "access", address, "--json")), &answer))
		return answer
	}
	assert.Subset(t, ask("www.a.cz/news"), map[string]any{"level": "public", "contract": "7/2019"})
	assert.Subset(t, ask("A.cz:80/x/../private/1"), map[string]any{
		"level": "blocked", "takedown": 1.0,
	})
	assert.Equal(t, "reading-room", ask("b.cz")["level"])
	acl, remarks := in.runAloud("", "export", "acl")
	assert.Regexp(t, `(?m)^cz,a\)/private.*"(block|exclude)"`, acl)
	assert.Contains(t, remarks, "the file closes more")
}
