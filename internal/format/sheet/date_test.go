package sheet_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/sheet"
)

func signedOn(t *testing.T, typed string) string {
	t.Helper()
	reader, err := sheet.Open(strings.NewReader("url;signed\na.cz;"+typed), []sheet.Column{
		{Name: "url", Required: true}, {Name: "signed", Date: true},
	})
	require.NoError(t, err)
	defer reader.Close()
	first, err := reader.Next()
	require.NoError(t, err)
	return first.Get("signed")
}

func TestATypedDateIsGivenInOneForm(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{
		"2024-02-29", "2024/2/29", "2024-02-29 10:00:00", "29.02.2024", "29.\u00a02. 2024",
		"29/02/2024", "2/29/2024", "29 Feb 2024", "February 29, 2024", "29. února 2024",
	} {
		assert.Equal(t, "2024-02-29", signedOn(t, typed), typed)
	}
	assert.Equal(t, "2024-04-03", signedOn(t, "3. 4. 2024"))
}

func TestADateInDoubtStaysAsTyped(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"3/4/2024", "29.2.2023", "1.2.24", "2024", "soon", ""} {
		assert.Equal(t, typed, signedOn(t, typed))
	}
}

func TestAColumnSettlesItsDoubtfulDatesOnlyIfItsOthersAgree(t *testing.T) {
	t.Parallel()
	for others, want := range map[string]string{
		"25/04/2024":                  "2024-04-03",
		"4/25/2024":                   "2024-03-04",
		"25/04/2024\nc.cz;04/25/2024": "03/04/2024",
		"25. 4. 2024":                 "03/04/2024",
		"2024-04-25":                  "03/04/2024",
		"25 Apr 2024":                 "03/04/2024",
		"05/05/2024":                  "03/04/2024",
	} {
		assert.Equal(t, want, signedOn(t, "03/04/2024\nb.cz;"+others), others)
	}
}
