package acl_test

import (
	"encoding/json"
	"slices"
	"sort"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/format/acl/acltest"
)

// pywb reads the lines of a file as pywb 2.10 does.
type pywb []string

type line struct{ Access, User, Before, After string }

func load(t require.TestingT, file acl.File) pywb {
	var text strings.Builder
	n, err := file.WriteTo(&text)
	require.NoError(t, err)
	require.EqualValues(t, text.Len(), n)
	lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	falling := func(a, b string) int { return strings.Compare(b, a) }
	require.True(t, slices.IsSortedFunc(lines, falling), "the lines are out of order")
	return lines
}

func (p pywb) shows(c acltest.Capture, user, defaultAccess string) bool {
	rule := p.find(c.URL.Key(), user)
	stamp := c.At.UTC().Format("20060102150405")
	if rule == nil || rule.Before != "" && stamp >= rule.Before ||
		rule.Before == "" && rule.After != "" && stamp <= rule.After {
		return defaultAccess == "allow"
	}
	return rule.Access == "allow"
}

func (p pywb) find(key, user string) (general *line) {
	topLevel, _, _ := strings.Cut(key, ",")
	start := sort.Search(len(p), func(i int) bool { return p[i] <= key+"####" })
	var matched string
	for _, text := range p[max(start-1, 0):] {
		prefix, fields, _ := strings.Cut(text, " - ")
		if general != nil && prefix != matched {
			break
		}
		if prefix == key+"###" || prefix == "*," || strings.HasPrefix(key, prefix) {
			var rule line
			if err := json.Unmarshal([]byte(fields), &rule); err != nil {
				panic(err)
			}
			switch rule.User {
			case user:
				return &rule
			case "":
				general, matched = &rule, prefix
			}
		}
		if prefix < topLevel {
			break
		}
	}
	return general
}
