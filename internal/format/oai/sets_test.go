package oai_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/oai"
)

func withSets(n int) *memory {
	m := &memory{}
	for i := range n {
		m.sets = append(m.sets, oai.Set{Spec: fmt.Sprintf("set:%04d", n-i), Name: "A set"})
	}
	return m
}

func TestWithoutSetsThereIsNoHierarchy(t *testing.T) {
	t.Parallel()
	m := withSets(0)
	assert.Equal(t, "noSetHierarchy", m.ask(t, "verb=ListSets").code())
	assert.Equal(t, "noSetHierarchy", m.ask(t, listDC+"&set=art").code())
	assert.Equal(t, "noRecordsMatch", m.ask(t, listDC).code())
}

func TestSetsComeInPagesOfAThousand(t *testing.T) {
	t.Parallel()
	assert.Nil(t, withSets(1000).ask(t, "verb=ListSets").Body.Token)
	pages := withSets(2001).harvest(t, "verb=ListSets")
	require.Len(t, pages, 3)
	specs := slices.Concat(pages[0].Body.Specs, pages[1].Body.Specs, pages[2].Body.Specs)
	assert.True(t, slices.IsSorted(specs))
	assert.Len(t, slices.Compact(specs), 2001)
	assert.Equal(t, &token{"", 2001, 2000}, pages[2].Body.Token)
}

func TestASetThatGoesMeanwhileHidesNoOther(t *testing.T) {
	t.Parallel()
	m := withSets(1001)
	next := m.ask(t, "verb=ListSets").next()
	m.sets = m.sets[:500]
	assert.Equal(t, []string{"set:1001"}, m.ask(t, next).Body.Specs)
	m.sets = m.sets[1:]
	assert.Equal(t, "badResumptionToken", m.ask(t, next).code())
}

func TestSetPartKeepsWhatIsPlain(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Art12": "Art12", "7.01-a": "7.01-a", "a:b": "a_3Ab", "č _": "_C4_8D_20_5F", "": "_",
	} {
		assert.Equal(t, want, oai.SetPart(text))
	}
}

func TestSetPartIsLegalAndLosesNothing(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text := string(rapid.SliceOfN(rapid.Byte(), 1, 40).Draw(t, "text"))
		part := oai.SetPart(text)
		require.Regexp(t, `^[\w.-]+$`, part)
		back, err := url.PathUnescape(strings.ReplaceAll(part, "_", "%"))
		require.NoError(t, err)
		require.Equal(t, text, back)
	})
}

func TestANamespaceIsADomainName(t *testing.T) {
	t.Parallel()
	for _, good := range []string{"webarchiv.cz", "a.b-2.C"} {
		assert.True(t, oai.ValidNamespace(good), good)
	}
	for _, bad := range []string{"", "localhost", "127.0.0.1", "a.cz:80", "a.cz.", "a.cz\n", "č.cz"} {
		assert.False(t, oai.ValidNamespace(bad), bad)
	}
}
