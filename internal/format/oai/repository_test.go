package oai_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIdentifyDescribesTheRepository(t *testing.T) {
	t.Parallel()
	got := newMemory(1).ask(t, "verb=Identify").Body
	assert.Equal(t, "Web archive", got.Name)
	assert.Equal(t, "2026-03-01T12:00:00Z", got.Earliest)
	assert.Equal(t, "persistent", got.Deletion)
	assert.Equal(t, namespace+"resource/1", got.Sample)
	assert.Equal(t, "1970-01-01T00:00:00Z", newMemory(0).ask(t, "verb=Identify").Body.Earliest)
}

func TestIdentifyClaimsNoSchemeForANamespaceThatBreaksIt(t *testing.T) {
	t.Parallel()
	r := newMemory(1).repository()
	r.Namespace = "localhost"
	text, err := r.Answer(t.Context(), "verb=Identify")
	require.NoError(t, err)
	assert.NotContains(t, string(text), "description")
}

func TestARecordComesInEveryFormatThatIsListed(t *testing.T) {
	t.Parallel()
	const identifier = "&identifier=" + namespace + "resource/1"
	m := newMemory(1)
	var prefixes []string
	for _, f := range m.ask(t, "verb=ListMetadataFormats"+identifier).Body.Formats {
		prefixes = append(prefixes, f.Prefix)
		records := m.ask(t, "verb=GetRecord&metadataPrefix="+f.Prefix+identifier).Body.Records
		require.Len(t, records, 1)
		want := header{"", namespace + "resource/1", "2026-03-01T12:00:00Z", []string{"art"}}
		assert.Equal(t, want, records[0].Header)
		assert.Equal(t, f.Namespace, records[0].Metadata.Root.XMLName.Space)
		assert.Contains(t, records[0].Metadata.Root.Content, "Title of resource/1")
	}
	assert.Equal(t, []string{"oai_dc", "marcxml", "marc21", "mods"}, prefixes)
}

func TestADeletedItemIsOnlyAHeader(t *testing.T) {
	t.Parallel()
	m := newMemory(2)
	record := m.ask(t, getDC+namespace+"resource/2").Body.Records[0]
	want := header{"deleted", namespace + "resource/2", "2026-03-01T12:00:00Z", []string{"art"}}
	assert.Equal(t, want, record.Header)
	assert.Nil(t, record.Metadata)
	assert.Equal(t, record, m.ask(t, listDC).Body.Records[1])
	assert.Equal(t, want, m.ask(t, "verb=ListIdentifiers&metadataPrefix=mods").Body.Headers[1])
}

func TestMarkupAndControlCharactersInNamesBreakNothing(t *testing.T) {
	t.Parallel()
	m := newMemory(1)
	m.name = "<Žluť> & ]]>\x00\x1b\xff\uFFFE"
	m.sets[0].Name = m.name
	assert.Contains(t, m.ask(t, "verb=Identify").Body.Name, "<Žluť> & ]]>")
	assert.Equal(t, []string{"art"}, m.ask(t, "verb=ListSets").Body.Specs)
}

func TestStampsSettleOnceAndAnyFailureIsAnError(t *testing.T) {
	t.Parallel()
	const item, formats = namespace + "resource/1", "verb=ListMetadataFormats"
	for query, calls := range map[string][]string{
		"verb=Identify":                 {"Earliest"},
		"verb=ListSets":                 {"Sets"},
		formats:                         nil,
		formats + "&identifier=" + item: {"Settle", "Item"},
		listDC + "_unknown":             nil,
		getDC + item:                    {"Settle", "Item"},
		listDC:                          {"Settle", "List", "Count", "List", "List"},
		listDC + "&set=law":             {"Settle", "List", "Sets"},
	} {
		m := newMemory(401)
		m.harvest(t, query)
		assert.Equal(t, calls, m.calls, query)
		for _, m.broken = range calls {
			text, err := m.repository().Answer(t.Context(), query)
			assert.ErrorIs(t, err, context.DeadlineExceeded, query)
			assert.Nil(t, text)
		}
	}
}
