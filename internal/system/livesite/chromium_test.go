package livesite

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// recordDials gives a function that lists what the guard has been asked for.
func recordDials(v *Visitor) func() []string {
	var mu sync.Mutex
	asked, dial := map[string]bool{}, v.dial
	v.dial = func(ctx context.Context, network, addr string) (net.Conn, error) {
		mu.Lock()
		asked[addr] = true
		mu.Unlock()
		return dial(ctx, network, addr)
	}
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Collect(maps.Keys(asked))
	}
}

// restlessPage tries each way out, and holds its load event until all have ended.
const restlessPage = `<body><form><input name=email><input type=password></form>
<img src="http://%s/"><img src=/held><iframe src="https://%s/"></iframe><script>
const socket = new Promise(done => new WebSocket("ws://%s/").onclose = done)
const call = new RTCPeerConnection({iceServers: [{urls: "stun:%s"}]})
const gathered = new Promise(done => call.onicecandidate = e => e.candidate || done())
call.createDataChannel("")
call.setLocalDescription()
Promise.all([socket, gathered]).then(() => { ` + turnRed + `; fetch("/release") })
</script>`

func TestChromiumGoesOnlyThroughTheGuardAndOnlyWhereThePageSays(t *testing.T) {
	t.Parallel()
	udp, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.2:0")
	require.NoError(t, err)
	defer udp.Close()
	img, frame, socket := forbidden(t), forbidden(t), forbidden(t)
	held, release := context.WithCancel(t.Context())
	defer release()
	site := serve(t, routes{
		"/":        show(fmt.Sprintf(restlessPage, img, frame, socket, udp.LocalAddr())),
		"/held":    func(http.ResponseWriter, *http.Request) { <-held.Done() },
		"/release": func(http.ResponseWriter, *http.Request) { release() },
	})
	v := newPhotographer(t)
	asked := recordDials(v)

	assertRed(t, v, site)

	assert.ElementsMatch(t, []string{at(site).Host(), img, frame, socket}, asked())
	_, err = udp.WriteTo([]byte("first"), udp.LocalAddr())
	require.NoError(t, err)
	packet := make([]byte, 5)
	_, _, err = udp.ReadFrom(packet)
	require.NoError(t, err)
	assert.Equal(t, "first", string(packet), "WebRTC sent a packet")
}

func TestNothingOfChromiumOutlivesACancelledPhotograph(t *testing.T) {
	t.Parallel()
	v := newPhotographer(t)
	wrapper := filepath.Join(t.TempDir(), "chromium")
	script := fmt.Sprintf("#!/bin/sh\necho \"$HOME $*\" > \"$0.log\"\nexec %q \"$@\"\n",
		v.config.Chromium)
	// A file that this process wrote could still be open in a parallel test's fork.
	write := exec.CommandContext(t.Context(), "sh", "-c", `cat > "$0" && chmod +x "$0"`, wrapper)
	write.Stdin = strings.NewReader(script)
	require.NoError(t, write.Run())
	v.config.Chromium = wrapper
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	site := serve(t, routes{
		"/":       show(`<script>fetch("/cancel"); for (;;);</script>`),
		"/cancel": func(http.ResponseWriter, *http.Request) { cancel() },
	})

	_, err := v.Photograph(ctx, at(site))

	assert.ErrorIs(t, err, context.Canceled)
	started, err := os.ReadFile(wrapper + ".log")
	require.NoError(t, err)
	homeAndProfile := regexp.MustCompile(`^(\S+) .*--user-data-dir=(\S+)`)
	folders := homeAndProfile.FindStringSubmatch(string(started))
	require.Len(t, folders, 3)
	running, err := exec.CommandContext(t.Context(), "ps", "-Aww", "-o", "args").Output()
	require.NoError(t, err)
	for _, folder := range folders[1:] {
		assert.NoDirExists(t, folder)
		assert.Zero(t, strings.Count(string(running), folder), "processes that use %s", folder)
	}
}
