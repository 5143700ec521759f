package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/cmd/waadmin/usage"
)

func printedBy(t *testing.T, args ...string) string {
	var out strings.Builder
	require.NoError(t, run(t.Context(), args, console{out: &out}))
	return out.String()
}

func TestTheReferenceOfCommandsIsCurrent(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/commands.md")
	require.NoError(t, err)
	assert.Equal(t, printedBy(t, "reference"), string(page), "run make generate")
}

func TestCompletionOffersCommandsFlagsAndChoices(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"re":                          "reindex restore",
		"--data harvest harvest p":    "plan",
		"backup --skip":               "--skip-in-place --skip-lost",
		"backup --json --log-format ": "text json",
		"crawl --robots=o":            "--robots=obey",
		"crawl --robots = ":           "obey ignore",
		"--data = x doc":              "doctor",
		"completion ":                 "bash zsh fish",
		"completion bash ":            "",
		"ingest ":                     "",
		"--data ":                     "",
	} {
		lines := printedBy(t, append([]string{usage.Ask}, strings.Split(typed, " ")...)...)
		words := regexp.MustCompile(`\t.*\n`).ReplaceAllString(lines, " ")
		assert.Equal(t, want, strings.TrimSpace(words), typed)
	}
}

func TestVersionNamesTheBuildAndIsNoVariable(t *testing.T) {
	t.Parallel()
	assert.Regexp(t, `^waadmin \S+ go\S+ \w+/\w+\n$`, private(t).run("", "--version"))
	command := private(t).command("completion", "bash")
	command.Env = append(command.Env, "WAADMIN_VERSION=1.2")
	out, err := command.Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), usage.Ask)
}
