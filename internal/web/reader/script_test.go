package reader_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
)

// The page asks for everything by its live address, and only at run time.
const scriptedPage = `<html><link rel=preload href=/data><link rel=preload href=/dot.svg><body>
<script>
const live = "http://" + %q;
const show = (how) => (text) => document.body.append(how + ":" + text + " ");
fetch(live + "/data").then((reply) => reply.text()).then(show("fetch"));
const request = new XMLHttpRequest();
request.onload = () => show("xhr")(request.responseText);
request.open("GET", live + "/data");
request.send();
const image = document.createElement("img");
image.onload = () => show("image")(image.naturalWidth);
image.src = live + "/dot.svg";
document.body.append(image);
</script>`

func TestWhatAPageLoadsAtRunTimeComesFromTheArchive(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	site := apptest.Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch r.URL.Path {
		case "/data":
			fmt.Fprint(w, "kept")
		case "/dot.svg":
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>`)
		default:
			fmt.Fprintf(w, scriptedPage, r.Host)
		}
	}))
	e := apptest.New(t)
	e.Accepted(site)
	e.Contract(apptest.Terms(site))
	e.Harvest(apptest.Definition())
	requests.Store(0)

	at, browser := e.StartSites(app.Exposure{}), browsertest.New(t, "en")
	browser.Open(at.Replay + "/web/" + site)
	for _, loaded := range []string{"fetch:kept", "xhr:kept", "image:7"} {
		browser.AwaitText(loaded)
	}
	assert.Zero(t, requests.Load())
}
