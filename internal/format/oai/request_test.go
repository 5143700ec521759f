package oai_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// refused lists bad requests by the code that they get.
func refused() map[string][]string {
	return map[string][]string{
		"badVerb": {
			"", "verb", "verb=identify", "Verb=Identify", "verb=%zz", "verb=Identify&verb=Identify",
		},
		"badArgument": {
			"verb=Identify&x=1", "verb=Identify&=1", "verb=Identify&resumptionToken=x",
			"verb=Identify&%", "verb=ListSets&set=art", "verb=ListSets&resumptionToken=",
			"verb=ListRecords", "verb=ListIdentifiers&metadataPrefix=",
			"verb=ListRecords&metadataPrefix=a+b", "verb=GetRecord&metadataPrefix=mods",
			"verb=GetRecord&identifier=a:b", "verb=GetRecord&resumptionToken=x",
			"verb=ListRecords&resumptionToken=x&resumptionToken=x",
			listDC + "&metadataPrefix=oai_dc", listDC + "&resumptionToken=x", listDC + "&set=%zz",
			listDC + "&set=", listDC + "&set=a::b", listDC + "&set=a%0A", listDC + "&set=%C4%8D",
			listDC + "&from=2026", listDC + "&from=2026-02-30", listDC + "&from=0000-01-01",
			listDC + "&until=2026-03-01T24:00:00Z", listDC + "&until=2026-03-01T1:00:00Z",
			listDC + "&from=2026-03-01T12:00:00.5Z", listDC + "&from=2026-03-01T12:00:00",
			listDC + "&from=2026-03-01T12:00:00%2B01:00", listDC + "&from=2026-03-02&until=2026-03-01",
			listDC + "&from=2026-03-01&until=2026-03-02T00:00:00Z",
			getDC + "a%22b", getDC + "a:%00", getDC + "a:%25zz", getDC + "1:2", getDC + "a://b:c",
		},
		"badResumptionToken": {
			"verb=ListRecords&resumptionToken=junk", "verb=ListSets&resumptionToken=x",
			"verb=ListIdentifiers&resumptionToken=%00%FF%22%3C%26%EF%BF%BE",
		},
		"cannotDisseminateFormat": {
			"verb=ListIdentifiers&metadataPrefix=OAI_DC",
			"verb=GetRecord&metadataPrefix=ead&identifier=" + namespace + "resource/1",
		},
		"idDoesNotExist": {
			getDC + namespace + "resource/9", getDC + namespace, getDC + "resource/1",
			getDC + "oai:other.example:resource/1", getDC + "https://archive.example:443/a?b%23c",
			"verb=ListMetadataFormats&identifier=a:b",
		},
		"noMetadataFormats": {"verb=ListMetadataFormats&identifier=" + namespace + "resource/2"},
		"noRecordsMatch": {
			listDC + "&set=law", listDC + "&from=2026-03-02", listDC + "&until=0001-01-01T00:00:00Z",
		},
	}
}

func TestABadRequestGetsItsCodeAndIsEchoedOnlyIfItsSyntaxIsLegal(t *testing.T) {
	t.Parallel()
	for code, queries := range refused() {
		for _, query := range queries {
			m := newMemory(3)
			got := m.ask(t, query)
			assert.Equal(t, code, got.code(), query)
			assert.Zero(t, got.Body, query)
			if code == "badVerb" || code == "badArgument" {
				assert.Empty(t, got.echo(), query)
				assert.Empty(t, m.calls, query)
			} else {
				assert.Contains(t, got.echo(), "verb", query)
			}
		}
	}
}

func TestEveryBadArgumentIsReportedAtOnce(t *testing.T) {
	t.Parallel()
	assert.Len(t, newMemory(1).ask(t, "verb=ListRecords&from=x&set=&colour=red").Errors, 4)
}

func TestAReplyIsDatedInUTCAndEchoesItsRequest(t *testing.T) {
	t.Parallel()
	got := newMemory(1).ask(t, listDC+"&from=2026-03-01T00%3A00%3A00Z&set=art&")
	assert.Equal(t, "2026-03-01T13:00:00Z", got.Date)
	assert.Equal(t, "https://archive.example/oai", got.Request.URL)
	assert.Equal(t, map[string]string{
		"verb": "ListRecords", "metadataPrefix": "oai_dc", "from": "2026-03-01T00:00:00Z", "set": "art",
	}, got.echo())
}

func FuzzAnswer(f *testing.F) {
	for _, query := range slices.Concat(slices.Collect(maps.Values(refused()))...) {
		f.Add(query)
	}
	m := newMemory(201)
	f.Add(m.ask(f, listDC).next())
	f.Add(getDC + namespace + "resource/1")
	f.Fuzz(func(t *testing.T, query string) {
		got := (&memory{items: m.items, sets: m.sets}).ask(t, query)
		if got.code() == "" {
			require.Equal(t, got.echo()["verb"], got.Body.XMLName.Local)
			return
		}
		require.Contains(t, refused(), got.code())
		require.Zero(t, got.Body)
		require.Equal(t, got.code() == "badVerb" || got.code() == "badArgument", len(got.echo()) == 0)
	})
}
