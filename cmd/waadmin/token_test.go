package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTokensAreMadeListedAndRevoked(t *testing.T) {
	t.Parallel()
	in, _ := onServer(t)
	in.run("", "user", "add", "monitoring", "--role", "operator")
	token := in.run("", "token", "create", "monitoring", "--label", "alerts", "--expires", "90d")
	assert.Regexp(t, "^waadmin_[A-Z2-7]{26}\n$", token)
	list := in.run("", "token", "list", "monitoring")
	assert.Regexp(t, `\n1 +alerts +\d{4}-\S+ +never\n$`, list)
	assert.NotContains(t, list, strings.TrimSpace(token))
	in.run("", "token", "revoke", "monitoring", "1")
	assert.Equal(t, "[]\n", in.run("", "token", "list", "monitoring", "--json"))
	assert.Contains(t, in.fail("token", "create", "nobody"), `"nobody": not found`)
}
