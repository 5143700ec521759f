package metadata_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

// marcFields gives a record's fields by tag, as "00$aTitle", and checks their order.
func marcFields(t require.TestingT, r metadata.Record, by metadata.Agency) map[string][]string {
	var record struct {
		Fields []struct {
			Tag       string `xml:"tag,attr"`
			First     string `xml:"ind1,attr"`
			Second    string `xml:"ind2,attr"`
			Text      string `xml:",chardata"`
			Subfields []struct {
				Code string `xml:"code,attr"`
				Text string `xml:",chardata"`
			} `xml:"subfield"`
		} `xml:",any"`
	}
	require.NoError(t, xml.Unmarshal(metadata.MARCXML.Append(nil, r, by), &record))
	fields, previous := map[string][]string{}, ""
	for _, f := range record.Fields {
		require.LessOrEqual(t, previous, f.Tag)
		text := f.First + f.Second + f.Text
		for _, s := range f.Subfields {
			text += "$" + s.Code + s.Text
		}
		fields[f.Tag], previous = append(fields[f.Tag], text), f.Tag
	}
	fields["leader"] = fields[""]
	delete(fields, "")
	return fields
}

func TestMARCDescribesAWebsiteAsAnOnlineIntegratingResource(t *testing.T) {
	t.Parallel()
	assert.Equal(t, map[string][]string{
		"leader": {"00000cai a22000007c 4500"},
		"001":    {"resource/12"},
		"003":    {"ABA001"},
		"005":    {"20250607080910.0"},
		"006":    {"m     o  d        "},
		"007":    {"cr |n|||||||||"},
		"008":    {"240301c20019999xr wr w o    |0   |2cze  "},
		"022":    {"  $a1234-5679"},
		"035":    {"  $a(ABA001)web001"},
		"040":    {"  $aABA001$bcze$erda$cABA001"},
		"041":    {"  $acze$ager"},
		"072":    {" 7$a39$xEtnologie$2Konspekt$91", " 9$a390$xCustoms$2Conspectus$91"},
		"245":    {"00$aFolklor & my"},
		"246":    {"31$aFolklore and us", "3 $aFolk"},
		"264":    {" 1$a[Místo vydání není známé]$bSpolek$c2001-"},
		"300":    {"  $a1 online zdroj"},
		"310":    {"  $a1x týdně"},
		"336":    {"  $atext$btxt$2rdacontent"},
		"337":    {"  $apočítač$bc$2rdamedia"},
		"338":    {"  $aonline zdroj$bcr$2rdacarrier"},
		"362":    {"1 $aVydáváno: 2001-05–"},
		"500":    {"  $aArchivováno: 2024-03-02 – 2025-05-01"},
		"506":    {"0 $aVolně"},
		"520":    {"  $a" + strings.Repeat("Písně a tance. ", 20)},
		"540":    {"  $ahttps://licence.example/by$uhttps://licence.example/by"},
		"650": {
			"07$atance$7ph1$2czenas$0https://a.example/1", "09$adances$2eczenas$0https://a.example/1",
		},
		"653": {"  $akroje"},
		"655": {" 7$awww dokumenty$7fd186892$2czenas", " 7$aText$2dct"},
		"720": {"  $aJan Novák$etvůrce$4cre"},
		"773": {"0 $tLidová kultura"},
		"856": {
			"40$uhttps://folk.example/$zŽivý web", "41$uhttps://wa.example/web/folk$zArchivní verze",
			"42$uhttps://wa.example/sites/12$zStránka v katalogu webového archivu",
		},
	}, marcFields(t, typical(), prague))
}

func TestTheYearsComeFromIssuedElseDateElseTheFirstCapture(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		record                    metadata.Record
		site, collection, inWords string
	}{
		{website("date", "1990", "issued", "2001-05-06"), "c20019999", "i20012001", "2001-"},
		{website("date", "1990/1995-02"), "d19901995", "i19901995", "1990-1995"},
		{website(), "c20249999", "m20249999", "[not after 2024]-"},
		{metadata.Record{}, "cuuuu9999", "nuuuuuuuu", "[date of publication not identified]"},
	} {
		fields := marcFields(t, c.record, metadata.Agency{Lang: "en"})
		assert.Equal(t, c.site+"xx uu", fields["008"][0][6:20])
		assert.Contains(t, fields["264"][0], "$c"+c.inWords)
		c.record.Collection = true
		assert.Equal(t, c.collection, marcFields(t, c.record, prague)["008"][0][6:15])
	}
}

func TestTheLeaderTellsAWithdrawnRecordAndACollection(t *testing.T) {
	t.Parallel()
	r := website("title", "a")
	r.Collection, r.Withdrawn = true, true
	assert.Equal(t, "dac", marcFields(t, r, prague)["leader"][0][5:8])
}

func TestAnArticleIsSkippedOnlyInItsOwnLanguage(t *testing.T) {
	t.Parallel()
	for want, r := range map[string]metadata.Record{
		"02$aA Map":     website("title@en", "A Map"),
		"00$aA přece":   website("title@cs", "A přece"),
		"04$aDie Zeit":  website("title", "Die Zeit", "language", "de"),
		"02$aL’Express": website("title@fr", "L’Express"),
	} {
		assert.Equal(t, []string{want}, marcFields(t, r, prague)["245"])
	}
}

func TestLanguagesHaveTheirBibliographicCodes(t *testing.T) {
	t.Parallel()
	r := website("language", "sk", "language", "fr", "language", "en", "language", "hsb")
	codes := strings.Split(marcFields(t, r, prague)["041"][0], "$a")[1:]
	assert.Equal(t, []string{"slo", "fre", "eng", "hsb"}, codes)
}

func TestEveryFrequencyHasItsOwnCode(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{"zu": true}
	for _, name := range metadata.Frequencies() {
		code := marcFields(t, website("accrualPeriodicity", name), prague)["008"][0][18:20]
		assert.False(t, seen[code], name)
		seen[code] = true
	}
}

func TestATopCategoryHasItsLabelAndNumberAlone(t *testing.T) {
	t.Parallel()
	r := website()
	r.Headings = []metadata.Heading{{Scheme: "conspectus", Code: "8", LabelCS: "Historie"}}
	assert.Equal(t, []string{" 7$xHistorie$2Konspekt$98"}, marcFields(t, r, prague)["072"])
}

func TestAClosedSiteIsMarkedAsRestricted(t *testing.T) {
	t.Parallel()
	r := website("accessRights", "In the library")
	r.Open = false
	assert.Equal(t, []string{"1 $aIn the library"}, marcFields(t, r, prague)["506"])
}
