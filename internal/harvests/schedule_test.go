package harvests_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

func day(t *testing.T, text string) time.Time {
	t.Helper()
	at, err := time.Parse(time.DateOnly, text)
	require.NoError(t, err)
	return at
}

func TestSchedulesKeepTheirDayAndHour(t *testing.T) {
	t.Parallel()
	prague, err := time.LoadLocation("Europe/Prague")
	require.NoError(t, err)
	for _, c := range []struct {
		every             harvests.Frequency
		from, until, want string
	}{
		{
			"monthly", "2028-01-31", "2028-04-30",
			"01-31 02:30+01, 02-29 02:30+01, 03-31 02:30+02, 04-30 02:30+02",
		},
		{"bimonthly", "2026-12-31", "2027-05-01", "12-31 02:30+01, 02-28 02:30+01, 04-30 02:30+02"},
		{"yearly", "2028-02-29", "2029-12-31", "02-29 02:30+01, 02-28 02:30+01"},
		{"daily", "2027-03-27", "2027-03-29", "03-27 02:30+01, 03-28 03:30+02, 03-29 02:30+02"},
		{"daily", "2027-10-30", "2027-11-01", "10-30 02:30+02, 10-31 02:30+01, 11-01 02:30+01"},
		{"once", "2027-01-05", "2030-01-01", "01-05 02:30+01"},
	} {
		s := harvests.Schedule{
			Every: c.every, From: day(t, c.from), Until: day(t, c.until), Minute: 150,
		}
		var got []string
		for at := range s.After(day(t, "2026-01-01"), prague) {
			got = append(got, at.Format("01-02 15:04Z07"))
		}
		assert.Equal(t, c.want, strings.Join(got, ", "), c.every)
	}
}

func TestTheNextRunIsTheSameFromWhereverOneLooks(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		names := []string{"Europe/Prague", "America/Santiago", "Pacific/Auckland", "UTC"}
		zone, err := time.LoadLocation(rapid.SampledFrom(names).Draw(t, "zone"))
		require.NoError(t, err)
		s := harvests.Schedule{
			Every:  rapid.SampledFrom(harvests.Frequencies()[1:]).Draw(t, "every"),
			From:   time.Date(2026, 1, rapid.IntRange(1, 800).Draw(t, "day"), 0, 0, 0, 0, time.UTC),
			Minute: rapid.IntRange(0, 1439).Draw(t, "minute"),
		}
		var all []time.Time
		for at := range s.After(s.From.AddDate(0, 0, -2), zone) {
			if all = append(all, at); len(all) == 100 {
				break
			}
		}
		i := rapid.IntRange(0, 98).Draw(t, "run")
		require.NotEqual(t, all[i].YearDay()+400*all[i].Year(), all[i+1].YearDay()+400*all[i+1].Year())
		for _, moment := range []time.Time{all[i], all[i+1].Add(-time.Second)} {
			clock := calendar.Clock{Clock: clockwork.NewFakeClockAt(moment), Zone: zone}
			require.Equal(t, all[i+1:i+2], s.Next(clock, 1))
		}
	})
}

func TestAfterDowntimeOneRunStartsAndNoneOverlaps(t *testing.T) {
	f, ctx := setup(t), t.Context()
	f.Accepted("a.cz")
	id := f.define(func(in *harvests.Definition) { in.Every = harvests.Daily })
	require.NoError(t, f.Harvests.StartDue(ctx))
	assert.Empty(t, f.runs(), "its hour has passed today")

	f.Clock.Advance(10 * 24 * time.Hour)
	second, err := app.New(f.Config)
	require.NoError(t, err)
	var servers errgroup.Group
	for _, desk := range slices.Repeat([]*harvests.Desk{f.Harvests, second.Harvests}, 3) {
		servers.Go(func() error { return desk.StartDue(ctx) })
	}
	require.NoError(t, servers.Wait())
	require.Len(t, f.runs(), 1)
	assert.Equal(t, harvests.Scheduled, f.runs()[0].Purpose)

	f.Clock.Advance(3 * 24 * time.Hour)
	require.NoError(t, f.Harvests.StartDue(ctx))
	require.Len(t, f.runs(), 1, "the first has not ended")
	f.cancelLast()
	require.NoError(t, f.Harvests.StartDue(ctx))
	f.cancelLast()
	require.NoError(t, f.Harvests.StartDue(ctx))
	assert.Len(t, f.runs(), 2)
	h, err := f.Harvests.Harvest(ctx, id)
	require.NoError(t, err)
	assert.Equal(t, "2026-06-29 01:00", h.NextAt.In(f.Zone()).Format("2006-01-02 15:04"))
}

func TestAResourceIsTakenByEachOfItsSchedulesOnTheirDays(t *testing.T) {
	f, ctx := setup(t), t.Context()
	news, calm := f.Accepted("news.cz"), f.Accepted("calm.cz")
	f.Accepted("unscheduled.cz")
	add := func(in harvests.TypedRhythm, list ...resources.Resource) {
		require.NoError(t, f.Harvests.AddRhythm(ctx, f.Admin, in, list...))
	}
	add(harvests.TypedRhythm{Frequency: "yearly"}, news, calm)
	add(
		harvests.TypedRhythm{Frequency: harvests.Daily, From: "2026-06-17", Until: "2026-06-18"}, news,
	)
	rhythms, err := f.Harvests.RhythmsOf(ctx, news.ID)
	require.NoError(t, err)
	daily, err := f.Harvests.Named(ctx, "Selective: Every day")
	require.NoError(t, err)
	assert.Equal(t, 17, daily.NextFor(rhythms, f.Config.Clock).Day())
	var taken []string
	for range 4 {
		f.Clock.Advance(24 * time.Hour)
		require.NoError(t, f.Harvests.StartDue(ctx))
		if runs := f.runs(); len(runs) > 0 && !runs[0].Over() {
			taken = append(taken, f.Clock.Now().Format("2 ")+strings.Join(f.seeds(runs[0]), " "))
			f.cancelLast()
		}
	}
	assert.Equal(t, []string{"17 news.cz", "18 news.cz"}, taken)

	coming, err := f.Harvests.Calendar(ctx, day(t, "2027-06-14"), day(t, "2027-06-15"))
	require.NoError(t, err)
	assert.Equal(t, []string{"Selective: Once a year"},
		postgres.Map(coming, func(c harvests.Coming) string { return c.Harvest.Name }))
}

func TestEachNewSeedGetsOneFirstCapture(t *testing.T) {
	f, ctx := setup(t), t.Context()
	firstCaptures := func(every harvests.Frequency, r resources.Resource) []string {
		require.NoError(t,
			f.Harvests.AddRhythm(ctx, f.Admin, harvests.TypedRhythm{Frequency: every}, r))
		before := len(f.runs())
		require.NoError(t, f.Harvests.CaptureNewSeeds(ctx))
		if len(f.runs()) == before {
			return nil
		}
		f.cancelLast()
		f.Clock.Advance(time.Hour)
		return f.seeds(f.runs()[0])
	}
	a, b := f.Accepted("a.cz"), f.Accepted("b.cz")
	assert.Equal(t, []string{"a.cz"}, firstCaptures("yearly", a))
	assert.Equal(t, []string{"b.cz"}, firstCaptures("yearly", b))
	assert.Empty(t, firstCaptures("quarterly", b))
	assert.Equal(t, []string{"a.cz"}, firstCaptures(harvests.Once, a), "it is asked for anew")
	assert.Empty(t, firstCaptures(harvests.Once, a))
}

func TestASeedIsOwedItsFirstCaptureAfterAGlanceAndAfterItsSiblings(t *testing.T) {
	f, ctx := setup(t), t.Context()
	firstCaptures := func() []string {
		before := len(f.runs())
		require.NoError(t, f.Resources.Tidy(ctx))
		require.NoError(t, f.Harvests.CaptureNewSeeds(ctx))
		if len(f.runs()) == before {
			return nil
		}
		require.NoError(t, f.Resources.Tidy(ctx))
		f.cancelLast()
		return f.seeds(f.runs()[0])
	}
	a := f.Accepted("a.cz")
	f.start(f.define(asDomain, "a.cz"))
	f.cancelLast()
	yearly := harvests.TypedRhythm{Frequency: "yearly"}
	require.NoError(t, f.Harvests.AddRhythm(ctx, f.Admin, yearly, a))
	assert.Equal(t, []string{"a.cz"}, firstCaptures())
	assert.Empty(t, firstCaptures())
	untried, err := f.Resources.FirstShortlisted(ctx, "untried", 10)
	require.NoError(t, err)
	assert.Empty(t, untried, "it is no longer looked at")

	seeds := f.Reload(a).SeedsEdit()
	seeds.Seeds = append(seeds.Seeds, resources.TypedSeed{URL: "b.cz"})
	require.NoError(t, f.Resources.EditSeeds(ctx, f.Admin, a.ID, seeds))
	assert.Equal(t, []string{"b.cz"}, firstCaptures())
}

func TestAViewAndACollectionGiveTheSeedsOfTheDay(t *testing.T) {
	f, ctx := setup(t), t.Context()
	curator := f.User(accounts.Curator)
	f.Accepted("volby.cz", "Volby")
	f.Accepted("other.cz", "Other")
	require.NoError(t,
		f.Resources.SaveView(
			ctx, curator, resources.ViewName{Name: "V", Shared: true}, resources.Filter{Query: "volby"},
		))
	top := f.Collection("Top", 0, "other.cz")
	f.Collection("Part", top, "news.cz/article")
	byView := f.define(func(in *harvests.Definition) { in.Source, in.View = harvests.FromView, 1 })
	byCollection := f.define(func(in *harvests.Definition) {
		in.Kind, in.Source, in.Collection = harvests.Thematic, harvests.FromCollection, top
	})
	f.Accepted("later.cz", "Volby 2")
	assert.Equal(t, []string{"volby.cz", "later.cz"}, f.seeds(f.start(byView)))
	assert.Equal(t, []string{"other.cz", "news.cz/article"}, f.seeds(f.start(byCollection)))
	assert.ErrorIs(t, f.Resources.RemoveView(ctx, curator, 1), fault.ErrInUse)
}

func TestASeedThatLackedAContractIsCapturedOnceItHasOne(t *testing.T) {
	f, ctx := setup(t), t.Context()
	f.preset(func(in *harvests.PresetDetails) { in.OnlyContracted = true })
	site := apptest.SampleSites(t)("obec")
	f.Accepted(site)
	run := f.start(f.define(func(in *harvests.Definition) { in.Every = "yearly" }))
	stop := f.StartWorkers()
	assert.Equal(t, []crawl.Stop{crawl.NoContract}, f.stops(run))
	stop()
	require.NoError(t, f.Harvests.CaptureNewSeeds(ctx))
	assert.Len(t, f.runs(), 1)
	waiting, err := f.Harvests.Waiting(ctx, 0)
	require.NoError(t, err)
	assert.EqualValues(t, 1, waiting.Total)

	f.Contract(apptest.Terms(site))
	require.NoError(t, f.Harvests.CaptureNewSeeds(ctx))
	assert.Equal(t, harvests.FirstCapture, f.runs()[0].Purpose)
}
