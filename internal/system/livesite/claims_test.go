package livesite_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/system/livesite"
)

func TestAPageSpeaksThroughItsTagsAndLinkedData(t *testing.T) {
	t.Parallel()
	page := `<title>Home</title><meta name="DC.Date.Issued" content="2004">
		<meta name="dc.colour" content="red">
		<meta name="DC.subject" content="a; b"><meta property="og:site_name" content=" The&#10;site ">
		<script type="application/ld+json">not JSON</script>
		<script type="application/ld+json">
		[{"@type": ["https://schema.org/WebSite"], "name": "A &amp; B",
			"publisher": [{"name": "Club"}, 7, null], "inLanguage": "en-GB"},
		{"@type": "Event", "name": "Ball"}]</script>`
	var said []string
	for _, c := range livesite.Claims([]byte(page), http.Header{"Content-Language": {"cs"}}) {
		said = append(said, fmt.Sprintf("%s %s: %s", c.Source, c.Element, c.Text))
	}
	assert.Equal(t, []string{
		"dc issued: 2004", "dc subject: a", "dc subject: b",
		"json-ld title: A & B", "json-ld publisher: Club", "json-ld language: en",
		"open-graph title: The site", "html title: Home", "html language: cs",
	}, said)
}

func FuzzClaims(f *testing.F) {
	f.Add(
		`<meta name="dc.title" content="a">
		<script type="application/ld+json">{"@type":"Blog","name":"b"}</script>`,
	)
	f.Fuzz(func(t *testing.T, page string) {
		claims := livesite.Claims([]byte(page), nil)
		require.LessOrEqual(t, len(claims), 100)
		for _, c := range claims {
			require.True(t, c.Text != "" && fault.IsText(c.Text), "%q", c.Text)
		}
	})
}
