//go:build interop

package interop

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/acl"
	"github.com/waadmin/waadmin/internal/format/acl/acltest"
)

// askPywb prints 1 for each capture that pywb's access checker lets through, else 0.
const askPywb = `
import json, sys
from pywb.warcserver.access_checker import AccessChecker
for q in json.load(open(sys.argv[1])):
    checker = AccessChecker(q["File"], q["Default"])
    listed = checker.wrap_iter([{"url": q["URL"], "timestamp": q["Stamp"]}], q["User"] or None)
    print(int(any(capture["access"] == "allow" for capture in listed)), end="")
`

type aclQuestion struct {
	File, Default, URL, Stamp, User string
	shown, exact                    bool
}

func TestPywbNeverShowsMoreThanTheArchiveAndAgreesOnOrdinaryRules(t *testing.T) {
	t.Parallel()
	for name, world := range map[string]acltest.World{
		"ordinary": acltest.Ordinary(), "dated": acltest.Dated(), "awkward": acltest.Awkward(),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var questions []aclQuestion
			for seed := range 30 {
				c := world.Cases().Example(seed)
				questions = append(questions, aclQuestions(t, c, name != "awkward")...)
			}
			answers := answersOfPywb(t, questions)
			for i, q := range questions {
				if shown := answers[i] == '1'; shown || q.exact {
					require.Equal(t, q.shown, shown, "%+v", q)
				}
			}
			require.Contains(t, answers, "1")
			t.Logf("pywb shows %d of %d", strings.Count(answers, "1"), len(answers))
		})
	}
}

func aclQuestions(t *testing.T, c acltest.Case, plainAddresses bool) (questions []aclQuestion) {
	t.Helper()
	file, path := acl.Make(c.Grants, c.Blocks), filepath.Join(t.TempDir(), "rules.aclj")
	var text bytes.Buffer
	_, err := file.WriteTo(&text)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, text.Bytes(), 0o600))

	for _, access := range []string{"allow", "block"} {
		exact := plainAddresses
		for _, loss := range file.Losses {
			exact = exact && loss.Cause == acl.Dated && access == "allow"
		}
		for _, capture := range c.Captures {
			for _, user := range acltest.Users() {
				questions = append(questions, aclQuestion{
					File: path, Default: access, URL: capture.URL.String(), User: user,
					Stamp: capture.At.UTC().Format("20060102150405"),
					shown: c.Shows(capture, user), exact: exact,
				})
			}
		}
	}
	return questions
}

func answersOfPywb(t *testing.T, questions []aclQuestion) string {
	t.Helper()
	text, err := json.Marshal(questions)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "questions.json")
	require.NoError(t, os.WriteFile(path, text, 0o600))
	answers := tool(t, "", "python3", "-W", "ignore", "-c", askPywb, path)
	require.Len(t, answers, len(questions), "%.500s", answers)
	return answers
}
