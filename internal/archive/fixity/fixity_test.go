package fixity_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/format/warc/warctest"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type fixture struct {
	*apptest.Env
	t *testing.T
}

func setup(t *testing.T, changes ...func(*app.Config)) fixture {
	t.Parallel()
	second := func(c *app.Config) { c.SecondStore = t.TempDir() }
	return fixture{apptest.New(t, append([]func(*app.Config){second}, changes...)...), t}
}

func (f fixture) add(name string, inPlace bool) (path string) {
	f.t.Helper()
	path = apptest.WriteFile(f.t, name, warctest.Page("http://a.cz/"+name, "page "+name))
	_, err := f.Ingests.Take(f.t.Context(), f.Admin, path, ingest.Options{InPlace: inPlace})
	require.NoError(f.t, err)
	return path
}

func (f fixture) first(name string) string  { return filepath.Join(f.Config.Store, name) }
func (f fixture) second(name string) string { return filepath.Join(f.Config.SecondStore, name) }

func (f fixture) verify() (findings []string) {
	f.t.Helper()
	check, err := f.Fixity.Verify(f.t.Context(), f.Admin, func(fixity.Check) {})
	require.NoError(f.t, err)
	page, err := f.Fixity.Findings(f.t.Context(), check.ID, 0, 0)
	require.NoError(f.t, err)
	require.EqualValues(f.t, len(page.Items), check.Faults+check.Repaired)
	return postgres.Map(page.Items, func(x fixity.Finding) string {
		return fmt.Sprintf("%s %s %s %t", x.Name, x.Kind, x.Place, x.Repaired)
	})
}

func TestEachBadCopyIsNamedAndRepairedFromTheGoodOne(t *testing.T) {
	f := setup(t)
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		f.add(name, false)
	}
	outside := f.add("f", true)
	assert.Empty(t, f.verify())

	apptest.FlipByte(t, f.first("a"))
	apptest.FlipByte(t, f.second("b"))
	require.NoError(t, os.Remove(f.first("c")))
	assert.Equal(t, "page c", f.Body("http://a.cz/c"), "readers get the second copy meanwhile")
	apptest.FlipByte(t, f.first("d"))
	require.NoError(t, os.Remove(f.second("d")))
	apptest.FlipByte(t, outside)
	rotten, err := os.ReadFile(outside)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(f.first("stray"), nil, 0o600))

	lasting := []string{
		"d changed store false", "d missing second false", "stray unknown store false",
	}
	assert.ElementsMatch(t, append([]string{
		"a changed store true", "b changed second true", "c missing store true",
		"f changed in-place true",
	}, lasting...), f.verify())
	assert.Equal(t, lasting, f.verify())
	assert.Equal(t, "page a", f.Body("http://a.cz/a"))
	assert.Equal(t, "page f", f.Body("http://a.cz/f"))
	untouched, err := os.ReadFile(outside)
	require.NoError(t, err)
	assert.Equal(t, rotten, untouched)
}

func TestRevisitsWithoutAnOriginalAreFoundUntilItComes(t *testing.T) {
	f := setup(t)
	file := f.Archived(warctest.Revisit("http://b.cz/", "http://a.cz/a", "page a"))
	assert.Equal(t, []string{file.Name + " orphans store false"}, f.verify())
	f.add("a", false)
	assert.Empty(t, f.verify())
}

func TestASecondStoreThatIsAddedLaterIsFilled(t *testing.T) {
	f := setup(t, func(c *app.Config) { c.SecondStore = "" })
	f.add("a", false)
	f.Config.SecondStore = t.TempDir()
	later, err := app.New(f.Config)
	require.NoError(t, err)
	require.NoError(t, later.Archive.CopyOut(t.Context()))
	assert.FileExists(t, f.second("a"))
	figures, err := later.Archive.Figures(t.Context())
	require.NoError(t, err)
	assert.Zero(t, figures.Uncopied)
}

const day = 24 * time.Hour

func (f fixture) checks() []fixity.Check {
	page, err := f.Fixity.Checks(f.t.Context(), 0)
	require.NoError(f.t, err)
	return page.Items
}

func TestTheRollingCheckKeepsToItsRateGoesOnAfterAStopAndComesRound(t *testing.T) {
	f := setup(t, func(c *app.Config) {
		c.Fixity = fixity.Pace{Interval: 30 * day, BytesPerSecond: 1}
	})
	info, err := os.Stat(f.add("a", false))
	require.NoError(t, err)
	f.add("b", false)
	oneCopy := time.Duration(info.Size()) * time.Second
	// roll lets so many copies be read, and gives what Roll then returns.
	roll := func(copies int, then func(stop func())) error {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var rolling errgroup.Group
		rolling.Go(func() error { return f.Fixity.Roll(ctx) })
		for range copies {
			require.NoError(t, f.Clock.BlockUntilContext(ctx, 1))
			f.Clock.Advance(oneCopy)
		}
		then(stop)
		return rolling.Wait()
	}
	require.ErrorIs(t, roll(2, func(stop func()) {
		require.NoError(t, f.Clock.BlockUntilContext(t.Context(), 1))
		stop()
	}), context.Canceled)
	assert.EqualValues(t, 1, f.checks()[0].Files)

	f.Clock.Advance(oneCopy)
	require.NoError(t, roll(2, func(func()) {}))
	require.NoError(t, f.Fixity.Roll(t.Context()))
	require.Len(t, f.checks(), 1)
	assert.EqualValues(t, 2, f.checks()[0].Files)

	f.Clock.Advance(30 * day)
	require.NoError(t, roll(4, func(func()) {}))
	assert.Len(t, f.checks(), 2)
}

func TestAStoreThatIsNotMountedHoldsTheRollingCheckUpAndTellsTheOperatorOnce(t *testing.T) {
	f := setup(t, func(c *app.Config) { c.Fixity.Interval = day })
	settings, err := f.Harvests.Settings(t.Context())
	require.NoError(t, err)
	settings.Emails = "operator@library.example"
	require.NoError(t, f.Harvests.Configure(t.Context(), f.Admin, settings.Notices))
	f.add("a", false)
	require.NoError(t, os.Remove(f.first("a")))

	for range 2 {
		require.ErrorIs(t, f.Fixity.Roll(t.Context()), archive.ErrOtherStore)
	}
	assert.NoFileExists(t, f.first("a"))
	assert.Contains(t, f.checks()[0].Trouble, "not mounted")
	assert.Equal(t, 1, f.letters())

	assert.Equal(t, []string{"a missing store true"}, f.verify())
	assert.Equal(t, 2, f.letters())
	require.NoError(t, f.Fixity.Roll(t.Context()))
}

func (f fixture) letters() (n int) {
	require.NoError(f.t, f.Config.Pool.QueryRow(f.t.Context(), "SELECT count(*) FROM mail").Scan(&n))
	return n
}

func TestAnEmptyStoreIsFilledAgainOnlyWhenThatIsAskedFor(t *testing.T) {
	f := setup(t)
	for _, name := range strings.Fields("a b c d e f") {
		f.add(name, false)
	}
	require.NoError(t, os.RemoveAll(f.Config.SecondStore))
	require.NoError(t, os.Mkdir(f.Config.SecondStore, 0o750))
	_, err := f.Fixity.Verify(t.Context(), f.Admin, func(fixity.Check) {})
	require.ErrorIs(t, err, archive.ErrOtherStore)
	assert.NoFileExists(t, f.second("a"))

	check, err := f.Fixity.Refilling().Verify(t.Context(), f.Admin, func(fixity.Check) {})
	require.NoError(t, err)
	assert.EqualValues(t, 6, check.Repaired)
}

func TestARecordIsReadFromTheSecondCopyWhereTheFirstIsSpoilt(t *testing.T) {
	f := setup(t)
	f.add("a", false)
	require.NoError(
		t, errors.Join(os.Remove(f.first("a")), os.WriteFile(f.first("a"), []byte("junk"), 0o600)),
	)
	assert.Equal(t, "page a", f.Body("http://a.cz/a"))
}
