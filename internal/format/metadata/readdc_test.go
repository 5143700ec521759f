package metadata_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

const (
	namespaces = ` xmlns:e="http://purl.org/dc/elements/1.1/" xmlns:t="http://purl.org/dc/terms/"` +
		` xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"`
	oneRecord = `<r` + namespaces + `><e:title>Šťáva</e:title></r>`
)

func readAll(file string) (records []metadata.Statements, err error) {
	for record, err := range metadata.ReadDC(strings.NewReader(file)) {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func TestDublinCoreIsReadAsPeopleHaveIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file string
		want []metadata.Statements
	}{
		"an OAI-PMH reply": {
			`<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"` + namespaces + `>
			<record><header><identifier>oai:1</identifier></header>
			<metadata><dc><e:title> A &amp; <![CDATA[<b>]]> </e:title><e:date/></dc></metadata>
			<about><dc><e:rights>Of the record</e:rights></dc></about></record>
			<record><header status="deleted"/></record>
			<record><metadata><dc><e:title>B</e:title></dc></metadata></record></OAI-PMH>`,
			[]metadata.Statements{statements("title", "A & <b>"), statements("title", "B")},
		},
		"qualified, with inherited languages": {
			`<all xml:lang="cs-CZ"` + namespaces + `><r><t:alternative>a</t:alternative>
			<t:created xml:lang="">2001</t:created><t:hasPart xml:lang="EN">b</t:hasPart>
			<t:audience>c</t:audience></r></all>`,
			[]metadata.Statements{
				statements("alternative@cs-CZ", "a", "date", "2001", "relation@EN", "b"),
			},
		},
		"RDF": {
			`<rdf:RDF` + namespaces + `><rdf:Description rdf:about="http://a.example/">
			<t:license rdf:resource="http://l.example/"/>
			<e:subject><rdf:Bag><rdf:li xml:lang="en">x</rdf:li> <rdf:li>y</rdf:li></rdf:Bag></e:subject>
			<t:creator><rdf:Description rdf:about="p"><rdf:type rdf:resource="c"/>
			<rdf:value>Jan</rdf:value></rdf:Description></t:creator></rdf:Description></rdf:RDF>`,
			[]metadata.Statements{statements("identifier", "http://a.example/",
				"license", "http://l.example/", "subject@en", "x", "subject", "y", "creator", "Jan")},
		},
		"DSpace": {
			`<dublin_core><dcvalue element="title" qualifier="none" language="en_US">a</dcvalue>
			<dcvalue element="contributor" qualifier="author">b</dcvalue>
			<dcvalue element="date" qualifier="issued">2001</dcvalue>
			<dcvalue element="identifier" qualifier="issn">c</dcvalue></dublin_core>`,
			[]metadata.Statements{
				statements("title@en_US", "a", "creator", "b", "issued", "2001", "issn", "c"),
			},
		},
		"a harmless DOCTYPE and an undeclared prefix": {
			`<!DOCTYPE dc:dc SYSTEM "absent.dtd"><dc:dc><dc:Title>a</dc:Title></dc:dc>`,
			[]metadata.Statements{statements("title", "a")},
		},
	} {
		got, err := readAll(c.file)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, got, name)
	}
}

func TestAFileIsReadInItsOwnEncoding(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		declared string
		actual   encoding.Encoding
	}{
		{"UTF-8", unicode.UTF8BOM},
		{"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
		{"utf-16", unicode.UTF8},
		{"windows-1250", charmap.Windows1250},
		{"ISO-8859-2", charmap.ISO8859_2},
	} {
		file, err := c.actual.NewEncoder().
			String(`<?xml version="1.0" encoding='` + c.declared + `'?>` + oneRecord)
		require.NoError(t, err)
		got, err := readAll(file)
		require.NoError(t, err, c)
		assert.Equal(t, []metadata.Statements{statements("title", "Šťáva")}, got, c)
	}
}

func TestTheLimitOnARecordIsNoLimitOnTheFile(t *testing.T) {
	t.Parallel()
	got, err := readAll("<all>" + strings.Repeat(oneRecord, 10_000) + "</all>")
	require.NoError(t, err)
	assert.Len(t, got, 10_000)
}

func TestReadingStopsWhenTheCallerDoes(t *testing.T) {
	t.Parallel()
	file := strings.NewReader("<all>" + strings.Repeat(oneRecord, 1000))
	for _, err := range metadata.ReadDC(file) {
		require.NoError(t, err)
		break
	}
	assert.Greater(t, file.Len(), 100_000)
}
