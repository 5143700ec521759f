package metadata_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

func TestMODSPutsEachValueInItsOwnElement(t *testing.T) {
	t.Parallel()
	got := string(metadata.MODS.Append(nil, typical(), prague))
	for _, want := range []string{
		`<titleInfo usage="primary" xml:lang="cs"><title>Folklor &amp; my</title>`,
		`<titleInfo type="translated" xml:lang="en"><title>Folklore and us</title>`,
		`<dateIssued encoding="w3cdtf" point="start">2001-05</dateIssued><dateCaptured`,
		`<dateCaptured encoding="w3cdtf" point="end">2025-05-01</dateCaptured>`,
		`<languageTerm type="code" authority="iso639-2b">ger</languageTerm>`,
		`<subject authority="czenas" valueURI="https://a.example/1" xml:lang="cs"><topic>tance<`,
		`<classification authority="udc">39</classification>`,
		`<relatedItem type="host"><titleInfo xml:lang="cs"><title>Lidová kultura<`,
		`<identifier type="issn">1234-5679</identifier>`,
		`<recordIdentifier source="ABA001">resource/12</recordIdentifier>`,
	} {
		assert.Contains(t, got, want)
	}
}

func TestMODSSetsAnArticleApartAndMendsAnOddURL(t *testing.T) {
	t.Parallel()
	r := website("title@en", "The Times")
	r.LiveURL = "http://a.example/?q[]=5%"
	got := string(metadata.MODS.Append(nil, r, prague))
	assert.Contains(t, got, `<nonSort xml:space="preserve">The </nonSort><title>Times</title>`)
	assert.Contains(t, got, `>http://a.example/?q%5B%5D=5%25</url>`)
}
