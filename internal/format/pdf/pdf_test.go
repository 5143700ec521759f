package pdf_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/pdf"
)

// readBack gives a document's words as another program reads them.
func readBack(t *testing.T, d pdf.Document) string {
	t.Helper()
	file, err := pdf.Make(d)
	require.NoError(t, err)
	command := exec.CommandContext(t.Context(), "pdftotext", "-layout", "-enc", "UTF-8", "-", "-")
	command.Stdin = bytes.NewReader(file)
	text, err := command.Output()
	require.NoError(t, err, "pdftotext comes with poppler-utils")
	return strings.Join(strings.Fields(string(text)), " ")
}

func TestCzechLettersComeBackRight(t *testing.T) {
	t.Parallel()
	const lower = "„příliš žluťoučký kůň úpěl ďábelské ódy“ – § (1)"
	upper := strings.ToUpper(lower)
	got := readBack(t, pdf.Document{Title: lower, Text: "# " + upper + "\n" + lower + "\n- " + upper})
	assert.Equal(t, lower+" "+upper+" "+lower+" • "+upper+" 1", got)
}

func TestOddCharactersDoNotStopADocument(t *testing.T) {
	t.Parallel()
	got := readBack(t, pdf.Document{Title: "r\u030ceka", Text: "a\tb\x00c 😀 \xff d\\e"})
	assert.Equal(t, "řeka a b c ? ? d\\e 1", got)
}

func TestALongTextLosesNothingAtTheEndsOfLinesAndPages(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("ž", 500) + "\n"
	for i := range 200 {
		text += fmt.Sprintf("- site-%d.cz\n", i)
	}
	got := readBack(t, pdf.Document{Text: text})
	assert.Equal(t, 500, strings.Count(got, "ž"))
	for i := range 200 {
		assert.Contains(t, got, fmt.Sprintf("• site-%d.cz", i))
	}
}
