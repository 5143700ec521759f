package extract_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/extract"
)

func TestOnlyWhatAPageShowsIsItsText(t *testing.T) {
	t.Parallel()
	text, err := extract.Markup(extract.HTML, "text/html", strings.NewReader(`<title> A
		title</title><style>a{}</style><svg><title>icon</title></svg><script/>
		<p>one<br>t<b>w</b>o&nbsp;&lt;
		<template><p>hidden</template><td>three<!-- no --><noscript>none</noscript>`))
	require.NoError(t, err)
	assert.Equal(t, extract.Text{Title: "A title", Body: "one two < three"}, text)
}

func TestCzechWithoutADeclaredCharsetIsToldFromWesternText(t *testing.T) {
	t.Parallel()
	for written, encoding := range map[string]*charmap.Charmap{
		"Příliš žluťoučký kůň úpěl ďábelské ódy": charmap.Windows1250,
		"Příliš žluťoučký kůň má sílu":           charmap.ISO8859_2,
		"Où est le père, là-bas? Aquí está.":     charmap.Windows1252,
		"Søren så på øen":                        charmap.Windows1252,
	} {
		saved, err := encoding.NewEncoder().String(written)
		require.NoError(t, err)
		text, err := extract.Markup(extract.Plain, "text/plain", strings.NewReader(saved))
		require.NoError(t, err)
		assert.Equal(t, written, text.Body)
	}
}

func FuzzATextIsFitForTheDatabase(f *testing.F) {
	f.Add("<title>\x00\xff</title>\xff\xfea")
	f.Fuzz(func(t *testing.T, page string) {
		text, err := extract.Markup(extract.HTML, "", strings.NewReader(page))
		require.NoError(t, err)
		require.True(t, fault.IsText(text.Title+text.Body))
	})
}

// endless has one page a million times over, each with much to draw.
func endless() string {
	content := strings.Repeat("BT /F 1 Tf ( ) Tj ET\n", 20_000)
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Count 500000/Kids[" + strings.Repeat("3 0 R ", 500_000) + "]>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>>",
		fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(content), content),
	}
	file := "%PDF-1.4\n"
	for i, object := range objects {
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return file + "trailer <</Root 1 0 R>>\n"
}

func TestAnEndlessPDFIsGivenUpAndTheNextIsRead(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClock()
	reader, failed := extract.NewPDFs(clock), make(chan error)
	go func() {
		_, err := reader.Read(t.Context(), strings.NewReader(endless()))
		failed <- err
	}()
	require.NoError(t, clock.BlockUntilContext(t.Context(), 1))
	clock.Advance(extract.PDFTime)
	require.ErrorIs(t, <-failed, extract.ErrTooSlow)

	_, err := reader.Read(t.Context(), strings.NewReader("no PDF"))
	assert.ErrorIs(t, err, extract.ErrBroken)
}
