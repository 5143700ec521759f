package metadata_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

func TestSimpleDublinCoreDumbsTermsDownAndAddsWhatIsComputed(t *testing.T) {
	t.Parallel()
	got, err := readAll(string(metadata.DC.Append(nil, typical(), prague)))
	require.NoError(t, err)
	assert.Equal(t, []metadata.Statements{statements(
		"title@cs", "Folklor & my", "title@en", "Folklore and us", "title", "Folk",
		"description@cs", strings.TrimSpace(strings.Repeat("Písně a tance. ", 20)),
		"subject@cs", "Etnologie", "subject@en", "Customs", "subject@cs", "tance",
		"subject@en", "dances", "subject@cs", "kroje", "creator", "Jan Novák", "publisher", "Spolek",
		"date", "2001-05/", "date", "2024-03-02/2025-05-01", "description@cs", "Periodicita: 1x týdně",
		"language", "cs", "language", "de", "type", "Text",
		"identifier", "https://folk.example/", "identifier", "https://wa.example/web/folk",
		"identifier", "https://wa.example/sites/12", "identifier", "urn:ISSN:1234-5679",
		"identifier", "web001", "relation@cs", "Lidová kultura",
		"rights@cs", "Volně", "rights", "https://licence.example/by",
	)}, got)
}
