package browsing_test

import (
	"encoding/hex"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/crawl/scrub"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/weburl"
)

func signIn(
	t *testing.T, e *apptest.Env, by accounts.User, club *apptest.Club, p browsing.Profile,
) {
	t.Helper()
	remote, err := e.Browsing.SignIn(t.Context(), by, p)
	require.NoError(t, err)
	defer remote.Close()
	club.SignIn(t, remote)
	require.NoError(t, e.Browsing.Keep(t.Context(), by, remote))
}

func assertNoSecretIsStored(t *testing.T, e *apptest.Env, club *apptest.Club) {
	t.Helper()
	stored := e.Stored()
	require.Contains(t, stored, "Členská sekce")
	for _, secret := range append(club.Sessions(), scrub.Spellings(apptest.ClubPassword)...) {
		// A count, since a failed NotContains would print the whole archive.
		assert.Zero(t, strings.Count(stored, secret), secret)
		assert.Zero(t, strings.Count(stored, hex.EncodeToString([]byte(secret))), secret)
	}
}

func levelOf(t *testing.T, e *apptest.Env, r harvests.Result) access.Reason {
	t.Helper()
	decision, err := e.Access.Decide(t.Context(), access.Capture{URL: r.Seed, At: r.CapturedAt})
	require.NoError(t, err)
	return decision.Reason
}

func TestAJobWaitsForAnExpiredProfileAndItsCapturesStayInTheReadingRoom(t *testing.T) {
	t.Parallel()
	e, club := apptest.New(t, apptest.WithChromium(t)), apptest.NewClub(t)
	ctx, curator, p := t.Context(), e.User(accounts.Curator), e.Profile(club)
	_, err := e.Config.Pool.Exec(ctx, "UPDATE users SET email = 'curator@library.example'")
	require.NoError(t, err)
	resource := e.Accepted(club.URL)
	e.Contract(apptest.Terms(club.URL))
	signIn(t, e, curator, club, p)

	club.Expire()
	run := e.Start(e.Preset(crawl.Browser, p.ID))
	stop := e.StartWorkers()
	run = e.AwaitRun(run.ID, func(r harvests.Run) bool { return r.Waits.Reason != "" })
	stop()
	assert.Equal(t, crawl.NotNow{Reason: crawl.ProfileExpired, Detail: p.Name}, run.Waits)
	assert.Zero(t, run.Documents)
	assert.Equal(t, "profile.expired", e.Entries(p.Object())[0].Action)
	assert.Regexp(t,
		`curator@library.example.*Profil Spolek je třeba obnovit|The profile Spolek needs`,
		e.Stored())
	assert.ErrorIs(t, e.Browsing.DeleteProfile(ctx, curator, p), fault.ErrInUse)

	signIn(t, e, curator, club, p)
	e.Clock.Advance(time.Minute)
	e.StartWorkers()
	result := e.Results(e.AwaitRun(run.ID, harvests.Run.Over))[0]
	assert.Contains(t, e.Body(club.URL+"zapis"), "opravu schodiště")
	assert.NotEmpty(t, club.Sessions(), "the crawler has signed out")
	assertNoSecretIsStored(t, e, club)
	assert.NotEqual(t, result.CapturedAt.Unix(), e.Reload(resource).Thumbnail.TakenAt.Unix())

	assert.Equal(t, access.Profiled, levelOf(t, e, result))
	terms := apptest.Terms(club.URL)
	terms.Publisher, terms.OpensProfiled = "The club", true
	e.Contract(terms)
	assert.Equal(t, access.UnderContract, levelOf(t, e, result))
}

func TestAProfileIsSavedOnlyIfItWorksAndIsCheckedEverySixHours(t *testing.T) {
	t.Parallel()
	e, club := apptest.New(t, apptest.WithChromium(t)), apptest.NewClub(t)
	ctx, curator, p := t.Context(), e.User(accounts.Curator), e.Profile(club)
	state := func() browsing.State {
		require.NoError(t, e.Browsing.CheckDue(ctx))
		p, err := e.Browsing.Profile(ctx, p.ID)
		require.NoError(t, err)
		return p.State
	}
	remote, err := e.Browsing.SignIn(ctx, curator, p)
	require.NoError(t, err)
	defer remote.Close()
	_, err = e.Browsing.Remote(e.User(accounts.Curator), remote.Token)
	assert.ErrorIs(t, err, fault.ErrNotFound, "a browser is one person's")
	err = e.Browsing.Keep(ctx, curator, remote)
	assert.Equal(t, map[string]string{fault.Whole: "check_text_missing"}, apptest.Problems(t, err))
	assert.Equal(t, browsing.Empty, state())

	club.SignIn(t, remote)
	require.NoError(t, e.Browsing.Keep(ctx, curator, remote))
	assert.Empty(t, e.Browsing.Remotes(curator))
	club.Expire()
	e.Clock.Advance(6*time.Hour - time.Minute)
	assert.Equal(t, browsing.Good, state())
	e.Clock.Advance(2 * time.Minute)
	assert.Equal(t, browsing.Expired, state())

	wider := p.Details()
	wider.OtherSites = "elsewhere.example"
	_, err = e.Browsing.SaveProfile(ctx, curator, p, wider)
	require.NoError(t, err)
	assert.Equal(t, browsing.Empty, state(), "no site gets what was given for others")
}

func TestARecordingThatIsLeftAloneIsStoredWithoutThePassword(t *testing.T) {
	t.Parallel()
	e, club := apptest.New(t, apptest.WithChromium(t)), apptest.NewClub(t)
	curator, resource := e.User(accounts.Curator), e.Accepted(club.URL)
	e.Contract(apptest.Terms(club.URL))
	remote, err := e.Harvests.Record(t.Context(), curator, harvests.Take{URL: club.URL})
	require.NoError(t, err)
	defer remote.Close()
	club.SignIn(t, remote)
	e.AwaitRun(remote.RunID, func(r harvests.Run) bool { return r.State == harvests.Running })
	require.NoError(t, remote.Act([]browser.Input{{Kind: "go", Text: club.URL + "zapis"}}))
	apptest.Await(t, "the page did not load", func() bool {
		frame, err := remote.Frame(t.Context(), 0)
		return err != nil || frame.URL == club.URL+"zapis"
	})
	e.Clock.Advance(browsing.RemoteIdle)

	run := e.AwaitRun(remote.RunID, harvests.Run.Over)
	result := e.Results(run)[0]
	assert.Equal(t, []any{harvests.Finished, resource.ID}, []any{run.State, result.ResourceID})
	assert.Contains(t, e.Body(club.URL+"zapis"), "opravu schodiště")
	assertNoSecretIsStored(t, e, club)
	minutes, err := e.Archive.Closest(t.Context(), weburl.MustParse(club.URL+"zapis"), time.Time{})
	require.NoError(t, err)
	result.Seed, result.CapturedAt = minutes.URL, minutes.At
	assert.Equal(t, access.Profiled, levelOf(t, e, result))
}

func TestWithoutABrowserARecordingSaysSoAndLeavesNoRunOpen(t *testing.T) {
	t.Parallel()
	e := apptest.New(t)
	_, err := e.Harvests.Record(t.Context(), e.Admin, harvests.Take{URL: "a.localhost"})
	assert.Equal(t, map[string]string{fault.Whole: "no_browser"}, apptest.Problems(t, err))
	open, err := e.Harvests.Runs(t.Context(), harvests.RunFilter{Unfinished: true}, 0)
	require.NoError(t, err)
	assert.Zero(t, open.Total)
}
