package livesite

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/jpeg"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/chromium"
	"github.com/waadmin/waadmin/internal/system/reach"
)

const (
	red      = `<body style="background: red"><h1>Hello</h1>`
	turnRed  = `document.body.style.background = "red"`
	generous = 2 * time.Minute
)

func newPhotographer(t *testing.T) *Visitor {
	t.Helper()
	v := newVisitor(t)
	v.config.Chromium = cmp.Or(os.Getenv("WAADMIN_CHROMIUM"), chromium.Find())
	require.True(t, v.CanPhotograph(), "Chromium is not installed; make test installs it")
	v.config.Timeout, v.patience = generous, generous
	return v
}

func assertRed(t *testing.T, v *Visitor, address string) {
	t.Helper()
	file, err := v.Photograph(t.Context(), at(address))
	require.NoError(t, err)
	m, err := jpeg.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(960, 600), m.Bounds().Size())
	r, g, _, _ := m.At(900, 550).RGBA()
	assert.True(t, r > 0xe000 && g < 0x2000, "the picture is not red")
}

func TestAPhotographShowsWhereScriptsAndDialogsLead(t *testing.T) {
	t.Parallel()
	assertRed(t, newPhotographer(t), serve(t, routes{
		"/": show(`<script>alert("Hello"); if (!confirm("Stay?")) location = "/next"</script>`),
		"/next": show(`<iframe src=/missing></iframe>
			<script>onload = () => fetch("/").then(() => ` + turnRed + `)</script>`),
	}))
}

func TestAPageThatNeverFinishesIsPhotographedAsItIs(t *testing.T) {
	t.Parallel()
	for name, page := range map[string]http.HandlerFunc{
		"endless reply":   unfinished(red),
		"awaited script":  show(`<script src=/never></script>` + red),
		"loop in loading": show(red + `<script>for (;;);</script>`),
		"loop after load": show(red + `<script>onload = () => setInterval("for (;;);")</script>`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := newPhotographer(t)
			v.patience = 2 * time.Second
			assertRed(t, v, serve(t, routes{"/": page, "/never": hang}))
		})
	}
}

func TestAFailureIsNotPhotographed(t *testing.T) {
	t.Parallel()
	untrusted, _ := serveTLS(t, routes{"/": show(red)})
	for name, page := range map[string]http.HandlerFunc{
		"error status":        reply(404, red),
		"download":            show(red, "Content-Disposition", "attachment"),
		"forbidden redirect":  redirect(302, "http://"+forbidden(t)),
		"script to bad https": show(`<script>location = "https://` + untrusted + `"</script>`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file, err := newPhotographer(t).Photograph(t.Context(), at(serve(t, routes{"/": page})))
			assert.Error(t, err)
			assert.NotErrorIs(t, err, context.DeadlineExceeded)
			assert.Empty(t, file)
		})
	}
}

func TestAPhotographNeedsChromiumAndAnAddressInReach(t *testing.T) {
	t.Parallel()
	v, barred := newVisitor(t), at("http://"+forbidden(t))
	assert.False(t, v.CanPhotograph())
	_, err := v.Photograph(t.Context(), barred)
	assert.ErrorIs(t, err, chromium.ErrMissing)

	v.config.Chromium = t.TempDir() + "/missing"
	_, err = v.Photograph(t.Context(), barred)
	assert.ErrorIs(t, err, reach.ErrRefused)
	_, err = v.Photograph(t.Context(), at(serve(t, routes{"/": show(red)})))
	assert.ErrorContains(t, err, "start Chromium")
}
