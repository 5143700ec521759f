package api_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/accounts"
)

var update = flag.Bool("update", false, "add what is new to testdata/promised.txt")

// A line of promised.txt that has been released may never go.
func TestNoOperationParameterOrFieldComesOrGoesUnnoticed(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	doc := as().document()
	var present []string
	for path, operations := range doc.Paths {
		for method, o := range operations {
			route := strings.ToUpper(method) + " " + path
			present = append(present, route)
			for _, p := range o.Parameters {
				if p.In == "query" {
					present = append(present, route+"?"+p.Name)
				}
			}
		}
	}
	for name, schema := range doc.Components.Schemas {
		for field, p := range schema.Properties {
			present = append(present, fmt.Sprint(name, ".", field, " ", cmp.Or(p.Type, any("object"))))
		}
	}
	const file = "testdata/promised.txt"
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if *update {
		promised = slices.Compact(slices.Sorted(slices.Values(append(promised, present...))))
		require.NoError(t, os.WriteFile(file, []byte(strings.Join(promised, "\n")+"\n"), 0o600))
	}
	for _, line := range promised {
		assert.True(t, slices.Contains(present, line), "programs rely on %s", line)
	}
	assert.Len(t, promised, len(present), "something is new: run this test with -update")
}

func TestTheDocsPageLinksOnlyToTypesThatItHas(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	page := as().get("/docs").Body
	links := regexp.MustCompile(`href="#([\w-]+)"`).FindAllStringSubmatch(page, -1)
	assert.Greater(t, len(links), 200)
	for _, link := range links {
		assert.Equal(t, 1, strings.Count(page, `id="`+link[1]+`"`), link[1])
	}
}

func TestTheDocumentRequiresWhatAReplyAlwaysHasAndWhatARequestNeeds(t *testing.T) {
	t.Parallel()
	_, as := start(t)
	c := as(accounts.Curator)
	schemas := c.document().Components.Schemas

	assert.Subset(t, schemas["Resource"].Required, []string{"id", "url", "note", "seeds"})
	assert.NotContains(t, schemas["Resource"].Required, "postponed_until")
	assert.Contains(t, schemas["Seed"].Required, "url")
	assert.Equal(t, []string{"items"}, schemas["PageResource"].Required)
	assert.Empty(t, schemas["ResourceInput"].Required)
	assert.Equal(t, []string{"score"}, schemas["VoteInput"].Required)

	site := c.add("/resources", fields{"url": "a.cz"})
	reply := c.must("PUT", site+"/seeds", fields{"seeds": []fields{{"url": "b.cz"}}}, "*")
	for _, name := range schemas["Resource"].Required {
		assert.NotNil(t, reply.at(name), name)
	}
	assert.Contains(t, c.try("POST", site+"/votes", fields{}).Body, "required property score")
	assert.Contains(t, c.get("/openapi.json").Body, `schemas/SeedInput"`)
}
