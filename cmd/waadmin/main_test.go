package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

const asProgram = "WAADMIN_TEST_AS_PROGRAM"

// The test binary doubles as waadmin, so that tests can signal a real process.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	pgtest.Main(m)
}

// installation is an archive's folder, and the flags that every command gets.
type installation struct {
	t     *testing.T
	flags []string
}

func private(t *testing.T) installation {
	return installation{t, []string{"--data", t.TempDir(), "--reach", "127.0.0.0/8"}}
}

func onServer(t *testing.T) (_ installation, databaseURL string) {
	in, databaseURL := private(t), pgtest.URL(t)
	in.flags = append(in.flags, "--database-url", databaseURL)
	return in, databaseURL
}

func (in installation) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), os.Args[0], slices.Concat(in.flags, args)...)
	command.Env = append(os.Environ(), asProgram+"=1")
	return command
}

// routine is what a command may say about its archive. A busy machine starts PostgreSQL slowly.
var routine = regexp.MustCompile(`.*(made a new, empty archive|waiting for PostgreSQL).*\n`)

// run gives the standard output of a command that must succeed in silence.
func (in installation) run(stdin string, args ...string) string {
	in.t.Helper()
	out, remarks := in.runAloud(stdin, args...)
	assert.Empty(in.t, remarks)
	return out
}

func (in installation) runAloud(stdin string, args ...string) (out, remarks string) {
	in.t.Helper()
	var stderr strings.Builder
	command := in.command(args...)
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := command.Output()
	require.NoError(in.t, err, stderr.String())
	return string(stdout), routine.ReplaceAllString(stderr.String(), "")
}

// fail gives the one line of a command that must fail.
func (in installation) fail(args ...string) string {
	in.t.Helper()
	out := in.failAloud(args...)
	assert.Regexp(in.t, "^waadmin: [^\n]+\n$", out)
	return out
}

func (in installation) failAloud(args ...string) string {
	in.t.Helper()
	out, err := in.command(args...).CombinedOutput()
	require.Error(in.t, err, string(out))
	return string(out)
}

func (in installation) file(content string) string {
	name := filepath.Join(in.t.TempDir(), "list.csv")
	require.NoError(in.t, os.WriteFile(name, []byte(content), 0o600))
	return name
}

// process is a command that runs until it is told to stop.
type process struct {
	*exec.Cmd
	t   *testing.T
	out *bufio.Scanner
}

var freePorts = []string{
	"--listen", "127.0.0.1:0", "--portal-listen", "127.0.0.1:0", "--replay-listen", "127.0.0.1:0",
}

func (in installation) start(args ...string) process {
	in.t.Helper()
	command := in.command(args...)
	command.Stderr = in.t.Output()
	out, err := command.StdoutPipe()
	require.NoError(in.t, err)
	require.NoError(in.t, command.Start())
	p := process{command, in.t, bufio.NewScanner(out)}
	in.t.Cleanup(func() {
		if p.ProcessState == nil {
			p.stop()
		}
	})
	return p
}

// printed reads on to the line that matches, and gives the pattern's group.
func (p process) printed(pattern string) string {
	p.t.Helper()
	for p.out.Scan() {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(p.out.Text()); match != nil {
			return match[1]
		}
	}
	require.FailNow(p.t, "never printed", pattern)
	return ""
}

func (p process) stop() {
	p.t.Helper()
	require.NoError(p.t, p.Process.Signal(syscall.SIGTERM))
	require.NoError(p.t, p.Wait(), "a graceful stop exits with 0")
}
