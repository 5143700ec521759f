package chromium

import (
	"cmp"
	"strings"

	"github.com/chromedp/chromedp"
)

// nowhere is a port that Chromium refuses by itself, without asking the proxy.
const nowhere = "127.0.0.1:1"

// NoBypass is the list of exceptions under which loopback too goes to the proxy.
const NoBypass = "<-loopback>"

var unwantedFeatures = []string{
	// These call Chromium's maker.
	"AutofillServerCommunication", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate",
	// These speak to the local network.
	"MediaRouter", "WebRtcHideLocalIpsWithMdns",
	// These would show another address than the one asked for.
	"HttpsUpgrades", "HttpsFirstModeIncognito",
	// These draw parts of each window that nobody sees, at several times the cost of its page.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI",
	"WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess",
}

// Bare turns off the features that only get in the way.
func Bare() chromedp.ExecAllocatorOption {
	return chromedp.Flag("disable-features", strings.Join(unwantedFeatures, ","))
}

// confinement leaves Chromium no way out but the proxy, and no errands of its own.
func confinement(proxy string) []chromedp.ExecAllocatorOption {
	return []chromedp.ExecAllocatorOption{
		chromedp.ProxyServer("http://" + cmp.Or(proxy, nowhere)),
		chromedp.Flag("proxy-bypass-list", NoBypass),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-quic", true),
		// The full browser reads the first, its headless shell the second.
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("enable-features", false), // The default takes networking out of its process.
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("deny-permission-prompts", true),
		Bare(),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-domain-reliability", true),
		// These services cannot be turned off.
		chromedp.Flag("gaia-url", "http://"+nowhere+"/"),
		chromedp.Flag("gcm-checkin-url", "http://"+nowhere+"/"),
		chromedp.Flag("component-updater", "url-source=http://"+nowhere+"/"),
	}
}
