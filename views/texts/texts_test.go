package texts

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/search"
)

var verb = regexp.MustCompile(`%(\[\d\])?[a-z]`)

func verbsOf(text any) []string {
	return slices.Sorted(slices.Values(verb.FindAllString(fmt.Sprint(text), -1)))
}

func TestEveryTextHasBothLanguagesWithTheSameArguments(t *testing.T) {
	t.Parallel()
	wantedForms := map[string][]string{English: {"one", "other"}, Czech: {"few", "one", "other"}}
	for key, languages := range theBook().entries {
		require.Equal(t, []string{Czech, English}, slices.Sorted(maps.Keys(languages)), key)
		general := map[string]any{}
		for lang, text := range languages {
			general[lang] = text
			if forms, isPlural := text.(map[string]any); isPlural {
				assert.Equal(t, wantedForms[lang], slices.Sorted(maps.Keys(forms)), key)
				general[lang] = forms["other"]
			}
			assert.NotEmpty(t, general[lang], key)
		}
		assert.Equal(t, verbsOf(general[English]), verbsOf(general[Czech]), key)
	}
}

// sources is the text of every Go and templ file that people wrote.
func sources(t *testing.T) string {
	t.Helper()
	var all strings.Builder
	written := regexp.MustCompile(`\.(go|templ)$`)
	skipped := regexp.MustCompile(`_(test|templ)\.go$`)
	for _, folder := range []string{"..", "../../internal", "../../cmd"} {
		require.NoError(t, filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
			if err != nil || !written.MatchString(file) || skipped.MatchString(file) {
				return err
			}
			content, err := os.ReadFile(file)
			all.Write(content)
			return err
		}))
	}
	return all.String()
}

func TestEveryKeyAndProblemInTheSourceHasAText(t *testing.T) {
	t.Parallel()
	source := sources(t)
	for prefix, pattern := range map[string]string{
		"": `(?:\bT\((?:ctx, )?|(?:Key|Hint|Label|Confirm): |(?:Term|Col|Head|Nothing)\()` +
			`"([a-z_]+\.[a-z_-]+)"[,)}]`,
		"problem.": `(?:problems\.Add|v\.Add|fault\.Field)\([^,]+, "([a-z_]+)"`,
		"done.":    `"done\.([a-z_]+)"\)`,
		"trouble.": `"trouble\.([a-z_]+)"`,
	} {
		matches := regexp.MustCompile(pattern).FindAllStringSubmatch(source, -1)
		assert.NotEmpty(t, matches)
		for _, match := range matches {
			assert.True(t, Has(prefix+match[1]), prefix+match[1])
		}
	}
	for _, cause := range sheet.Causes() {
		assert.True(t, Has("unreadable."+string(cause)), cause)
	}
	for _, cause := range search.Causes() {
		assert.True(t, Has("text_cause."+string(cause)), cause)
	}
	for _, cause := range archive.Causes() {
		assert.True(t, Has("file_cause."+string(cause)), cause)
	}
	stops := regexp.MustCompile(`\w+ Stop = "([a-z-]+)"`).FindAllStringSubmatch(source, -1)
	assert.NotEmpty(t, stops)
	for _, stop := range stops {
		assert.True(t, Has("stop."+stop[1]) && Has("stopped."+stop[1]), stop[1])
	}
}

func TestCzechHasItsPluralsNumbersAndDates(t *testing.T) {
	t.Parallel()
	prague, err := time.LoadLocation("Europe/Prague")
	require.NoError(t, err)
	cs, en := New(prague, "", "sk, cs;q=0.8"), New(prague, "de")
	for n, want := range map[int]string{
		1: "1 vybraný zdroj", 3: "3 vybrané zdroje", 5000: "5\u00a0000 vybraných zdrojů",
	} {
		assert.Equal(t, want, cs.T("harvest.chosen", n))
	}
	assert.Equal(t, "Stopped at its limit of 5,000 documents.", en.T("stopped.document-limit", 5000))
	lateEvening := time.Date(2026, time.June, 30, 22, 30, 0, 0, time.UTC)
	assert.Equal(t, "1.\u00a07.\u00a02026 00:30", cs.Time(lateEvening))
	assert.Equal(t, "1,5\u00a0MB", cs.Bytes(1_500_000))
	assert.Equal(t, "1\u00a0MB", en.Bytes(999_999))
}
