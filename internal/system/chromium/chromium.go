// Package chromium starts the installed Chromium with one way out, a proxy.
package chromium

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/chromedp/chromedp"

	"github.com/waadmin/waadmin/internal/fault"
)

// The size of a page's window.
const (
	Width  = 1280
	Height = 800
)

// ErrMissing means that there is no program to start.
var ErrMissing = errors.New("no Chromium is installed")

// Find gives the path of an installed Chromium or Chrome, or "".
func Find() string {
	// The same places as in scripts/find.sh.
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Config says how to start it.
type Config struct {
	Program, UserAgent string
	// Proxy is a host and a port. Without it, only contexts with their own proxy load anything.
	Proxy string
	More  []chromedp.ExecAllocatorOption
}

// Process is a running Chromium. It is driven through a pipe, and so ends with this program.
type Process struct {
	// Ctx is chromedp's, for the first tab. It ends if the process dies.
	Ctx       context.Context
	Sandboxed bool
	// Stop returns when the processes and their files are gone.
	Stop func()
}

// Start does without the sandbox only where Chromium will not start with it.
func Start(ctx context.Context, c Config) (p Process, err error) {
	defer fault.Wrap(&err, "start Chromium")
	if c.Program == "" {
		return p, ErrMissing
	}
	stranger := lessThanRoot()
	if p, err = start(ctx, c, true, stranger); err != nil && stranger != nil {
		p, err = start(ctx, c, false, stranger)
	}
	if err != nil {
		return start(ctx, c, false, nil)
	}
	return p, nil
}

// lessThanRoot is who runs Chromium in root's place, since root gets no sandbox.
func lessThanRoot() *syscall.Credential {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.Credential{Uid: nobody, Gid: nobody}
}

func start(ctx context.Context, c Config, sandbox bool, as *syscall.Credential) (Process, error) {
	home, removeHome, err := makeHome(os.TempDir())
	if err != nil {
		return Process{}, err
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], confinement(c.Proxy), c.More)
	options = append(options,
		chromedp.ExecPath(c.Program), chromedp.UserDataDir(filepath.Join(home, "profile")),
		chromedp.WindowSize(Width, Height), chromedp.Flag("no-sandbox", !sandbox),
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) { isolate(cmd, as) }),
		// Our environment holds secrets, and Chromium writes outside its profile too.
		chromedp.NoInheritEnv,
		chromedp.Env("PATH="+os.Getenv("PATH"), "HOME="+home, "TMPDIR="+home),
	)
	if c.UserAgent != "" {
		options = append(options, chromedp.UserAgent(c.UserAgent))
	}
	ctx, stopProgram := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	p := Process{Ctx: ctx, Sandboxed: sandbox, Stop: func() {
		stopProgram()
		closeTab()
		removeHome()
	}}
	if as != nil {
		err = os.Chown(home, int(as.Uid), int(as.Gid))
	}
	if err == nil {
		err = chromedp.Do(ctx)
	}
	if err != nil {
		p.Stop()
		return Process{}, err
	}
	return p, nil
}

// isolate has the renderers killed along, which may be too busy to notice the browser's end.
func isolate(cmd *exec.Cmd, as *syscall.Credential) {
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: as}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
