package apptest

import (
	"bytes"
	"image/jpeg"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/demo/sites"
	"github.com/waadmin/waadmin/internal/harvests"
)

// WithChromium is a change for New that gives the program a browser.
func WithChromium(t *testing.T) func(*app.Config) {
	return func(c *app.Config) { c.Chromium = browsertest.Chromium(t) }
}

// Club is the sample site behind a sign-in.
type Club struct {
	*sites.Club
	URL string
	// ServedMembers counts the requests that came with a session since the last SignIn.
	ServedMembers atomic.Int64
}

// ClubPassword is one that the club takes.
const ClubPassword = "Tajné-heslo/42"

// NewClub serves it until the test ends.
func NewClub(t *testing.T) *Club {
	c := &Club{Club: sites.NewClub()}
	c.URL = Website(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.ServeHTTP(w, r); slices.ContainsFunc(c.Sessions(), func(session string) bool {
			return strings.Contains(r.Header.Get("Cookie"), session)
		}) {
			c.ServedMembers.Add(1)
		}
	}))
	return c
}

// Profile adds one for the club, which nobody has signed in to.
func (e *Env) Profile(club *Club) browsing.Profile {
	e.t.Helper()
	in := browsing.ProfileDetails{
		Name: "Spolek", Engine: crawl.Browser, CheckURL: club.URL, CheckText: "členská SEKCE",
	}
	id, err := e.Browsing.SaveProfile(e.t.Context(), e.Admin, browsing.Profile{}, in)
	require.NoError(e.t, err)
	p, err := e.Browsing.Profile(e.t.Context(), id)
	require.NoError(e.t, err)
	return p
}

// SignIn fills the club's form in, in a remote browser that is on its way there.
func (c *Club) SignIn(t *testing.T, remote *browsing.Remote) {
	t.Helper()
	c.ServedMembers.Store(0)
	tab := browser.Input{Kind: "keydown", Key: "Tab", KeyCode: 9}
	Await(t, "the form was not drawn", func() bool {
		frame, _ := remote.Frame(t.Context(), 0)
		picture, err := jpeg.Decode(bytes.NewReader(frame.JPEG))
		if err != nil {
			return false
		}
		red, _, blue, _ := picture.At(5, 5).RGBA()
		return blue > red+0x1000 // The page's header.
	})
	require.NoError(t, remote.Act([]browser.Input{
		tab, tab,
		{Kind: "text", Text: ClubPassword},
		{Kind: "keydown", Key: "Enter", KeyCode: 13, Text: "\r"},
	}))
	Await(t, "the members' page did not load", func() bool { return c.ServedMembers.Load() > 0 })
}

// Preset adds a preset without a pause, and gives a harvest of every accepted resource under it.
func (e *Env) Preset(engine crawl.Engine, profileID int64) harvests.Definition {
	e.t.Helper()
	in := Definition()
	preset, err := e.Harvests.SavePreset(e.t.Context(), e.Admin, harvests.Preset{},
		harvests.PresetDetails{Name: in.Name, Engine: engine, Profile: profileID})
	require.NoError(e.t, err)
	in.Preset = preset
	return in
}

// Stored is all that the database and the archive's files hold, as text to search.
func (e *Env) Stored() string {
	e.t.Helper()
	var all strings.Builder
	var tables string
	require.NoError(e.t, e.Config.Pool.QueryRow(e.t.Context(), `
		SELECT string_agg(
			query_to_xml(format('SELECT t::text FROM %I t', tablename), false, false, '')::text, '')
		FROM pg_tables WHERE schemaname = current_schema`).Scan(&tables))
	files, _ := filepath.Glob(filepath.Join(e.Config.Store, "*.*"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(e.t, err)
		if zip, err := gzip.NewReader(bytes.NewReader(content)); err == nil {
			content, err = io.ReadAll(zip)
			require.NoError(e.t, err)
		}
		all.Write(content)
	}
	return tables + all.String()
}
