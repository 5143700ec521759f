package livesite

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/chromedp/chromedp"
)

const windowWidth, windowHeight = 1280, 800

// FindChromium gives the path of an installed Chromium or Chrome, or "".
func FindChromium() string {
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

// startChromium gives a chromedp context. Its stop function returns when the
// processes and their files are gone.
func startChromium(
	ctx context.Context, config Config, proxyAddress string,
) (_ context.Context, stop func(), _ error) {
	home, err := os.MkdirTemp("", "waadmin-")
	if err != nil {
		return nil, nil, fmt.Errorf("start Chromium: %w", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], confinement(proxyAddress)...)
	options = append(options,
		chromedp.ExecPath(config.Chromium),
		chromedp.WindowSize(windowWidth, windowHeight),
		chromedp.ModifyCmdFunc(killAsGroup),
		// Our environment holds secrets, and Chromium writes outside its profile too.
		chromedp.NoInheritEnv,
		chromedp.Env("PATH="+os.Getenv("PATH"), "HOME="+home, "TMPDIR="+home),
	)
	if config.UserAgent != "" {
		options = append(options, chromedp.UserAgent(config.UserAgent))
	}
	ctx, stopProgram := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	stop = func() {
		stopProgram()
		closeTab()
		_ = os.RemoveAll(home)
	}
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, nil, fmt.Errorf("start Chromium: %w", err)
	}
	return ctx, stop, nil
}

// killAsGroup takes the renderers along, which may be too busy to notice the browser's end.
func killAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// nowhere is a port that Chromium refuses by itself, without asking the proxy.
const nowhere = "http://127.0.0.1:1/"

var unwantedFeatures = []string{
	// These call Chromium's maker.
	"AutofillServerCommunication", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate",
	// These speak to the local network.
	"MediaRouter", "WebRtcHideLocalIpsWithMdns",
	// This would show another address than the one asked for.
	"HttpsUpgrades",
}

// confinement leaves Chromium no way out but the proxy, and no errands of its own.
func confinement(proxyAddress string) []chromedp.ExecAllocatorOption {
	return []chromedp.ExecAllocatorOption{
		chromedp.ProxyServer("http://" + proxyAddress),
		chromedp.Flag("proxy-bypass-list", "<-loopback>"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-quic", true),
		// The full browser reads the first, its headless shell the second.
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),

		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("enable-features", false), // The default takes networking out of its process.
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("deny-permission-prompts", true),

		chromedp.Flag("disable-features", strings.Join(unwantedFeatures, ",")),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-domain-reliability", true),
		// These services cannot be turned off.
		chromedp.Flag("gaia-url", nowhere),
		chromedp.Flag("gcm-checkin-url", nowhere),
		chromedp.Flag("component-updater", "url-source="+nowhere),
	}
}
