package xmlout_test

import (
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/format/xmlout"
)

func TestMarkupIsEscapedAndWhatXMLForbidsIsReplaced(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "&lt;č&gt;&amp;&quot;&#10;a b\ufffd\ufffd]]&gt;",
		string(xmlout.Escape(nil, "<č>&\"\na\x00b\xff\uffff]]>")))
}

func TestEmptyAttributesAndElementsAreLeftOut(t *testing.T) {
	t.Parallel()
	assert.Equal(t, `<a c="1">x</a>`, string(xmlout.Element(nil, "a", "x", "b", "", "c", "1")))
	assert.Empty(t, xmlout.Element(nil, "a", "", "c", "1"))
}

func TestAnyBytesReadBackTheSameFromTextAndFromAnAttribute(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		var got struct {
			Text      string `xml:",chardata"`
			Attribute string `xml:"b,attr"`
		}
		require.NoError(t, xml.Unmarshal(xmlout.Element(nil, "a", "x"+text, "b", "x"+text), &got))
		assert.Equal(t, got.Text, got.Attribute)
	})
}

func TestOnlyAWellFormedLanguageTagIsKept(t *testing.T) {
	t.Parallel()
	for tag, want := range map[string]string{
		"cs": "cs", "de-CH-1996": "de-CH-1996", "en_US": "", "en-": "", "1a": "", "abcdefghi": "",
	} {
		assert.Equal(t, want, xmlout.Lang(tag), tag)
	}
}

func TestASoundURLIsUnchanged(t *testing.T) {
	t.Parallel()
	for _, url := range []string{
		"", "urn:nbn:cz:1", "http://me:pw@[::1]:80/a%20b?c=č#d", "https://a.cz/web/*/http://b.cz/",
	} {
		assert.Equal(t, url, xmlout.URI(url))
	}
}

func TestAnOddURLIsEncodedIntoAValidOne(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"http://a.cz/100% b?c[]=%2": "http://a.cz/100%25%20b?c%5B%5D=%252",
		"http://a.cz/#b#c":          "http://a.cz/#b%23c",
		"http://a:port/\x00\xff":    "http://a%3Aport/%00%FF",
		"http://a@b@[c/":            "http://a%40b%40%5Bc/",
		"1:2":                       "1%3A2",
	} {
		assert.Equal(t, want, xmlout.URI(url))
	}
}
