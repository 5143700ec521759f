package browser_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/crawltest"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/crawl/outside"
)

// markedChromium gives a program whose processes can be told from those of other tests.
func markedChromium(t *testing.T) (program string, processes func() []int) {
	dir, err := os.MkdirTemp("", "marked") //nolint:usetesting // Chromium may run as another user.
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	program = filepath.Join(dir, "chromium")
	script := fmt.Sprintf("#!/bin/sh\nexec %q --js-flags=--logfile=%s \"$@\"\n",
		browsertest.Chromium(t), dir)
	require.NoError(t,
		errors.Join(os.Chmod(dir, 0o755), os.WriteFile(program, []byte(script), 0o755)))
	return program, func() (renderers []int) {
		list, err := exec.CommandContext(t.Context(), "ps", "axww", "-o", "pid,command").Output()
		assert.NoError(t, err)
		for line := range strings.Lines(string(list)) {
			pid, _ := strconv.Atoi(strings.Fields(line)[0])
			if strings.Contains(line, dir) && strings.Contains(line, "--type=renderer") {
				renderers = append(renderers, pid)
			}
		}
		return renderers
	}
}

func TestAPageThatHangsOrCrashesCostsOnlyItselfAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	program, renderers := markedChromium(t)
	r := crawltest.New(t, crawl.Mixed, func(c outside.Config) crawl.Backend {
		return native.New(native.Config{
			Guard: c.Guard, Clock: c.Clock, WorkDir: c.WorkDir, Chromium: program,
		})
	})
	r.Job.Settings.Tabs, r.Job.Settings.PageTime = 1, 3*time.Second
	site := r.Serve(pages{
		"/":      `<a href="/crash">next</a>`,
		"/crash": `<script>fetch(["", "kill"].join("/"))</script><a href="/hang">next</a>`,
		"/hang":  `<script>for (;;);</script><a href="/last">next</a>`,
		"/last":  `<script>document.write("Still " + "here")</script>`,
	}.With("/kill", func(http.ResponseWriter, *http.Request) {
		assert.NotEmpty(t, renderers())
		for _, pid := range renderers() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}))
	result := r.Crawl(site + "/")

	assert.Equal(t, crawl.Finished, result.Stop)
	assert.Subset(t, r.Captured(site), []string{"/crash", "/hang", "/last"})
	assert.Contains(t, r.Line(site+"/crash").Note, browser.ErrCrashed.Error())
	assert.Contains(t, r.Line(site+"/hang").Note, browser.ErrHung.Error())
	assert.Contains(t, result.Failures, crawl.Failure{URL: site + "/hang", Cause: crawl.CauseBrowser})
	assert.Equal(t, "Still here", textOf(r, site+"/last"))
	apptest.Await(t, "a process outlives the job", func() bool { return len(renderers()) == 0 })
}

func TestWithoutChromiumAJobWaits(t *testing.T) {
	t.Parallel()
	r := crawltest.New(t, crawl.Browser, func(c outside.Config) crawl.Backend {
		return native.New(native.Config{Clock: c.Clock, WorkDir: c.WorkDir})
	})
	r.Seed("http://127.0.0.1/")
	var waits crawl.NotNow
	require.ErrorAs(t, r.Run(t.Context()), &waits)
	assert.Equal(t, crawl.EngineMissing, waits.Reason)
}
