package browsing_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/app/browsertest"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/native"
	"github.com/waadmin/waadmin/internal/weburl"
)

func TestAStopAlsoEndsARemoteBrowserThatIsStillStarting(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	crawler := native.New(native.Config{Clock: e.Clock, Chromium: browsertest.Chromium(t)})
	stopped := make(chan struct{})
	start := func(ctx context.Context, person native.Attend) error {
		go func() {
			e.Browsing.CloseRemotes()
			close(stopped)
		}()
		return crawler.Attend(ctx, weburl.MustParse("http://a.localhost/"), crawl.Job{}, person)
	}
	require.NoError(t, e.Browsing.Host(t.Context(), e.Admin, &browsing.Remote{}, start))
	<-stopped
	assert.Empty(t, e.Browsing.Remotes(e.Admin))
}

func TestNoBrowserStaysOpenWithAProfileUnlessTheHistorySaysSo(t *testing.T) {
	t.Parallel()
	e := apptest.New(t, apptest.WithChromium(t))
	t.Cleanup(e.Browsing.CloseRemotes)
	p := e.Profile(apptest.NewClub(t))
	_, err := e.Config.Pool.Exec(t.Context(),
		"ALTER TABLE history ADD CHECK (action <> 'profile.open')")
	require.NoError(t, err)

	_, err = e.Browsing.SignIn(t.Context(), e.Admin, p)
	require.Error(t, err)
	assert.Empty(t, e.Browsing.Remotes(e.Admin))
}
