package access_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/imports"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/uploads"
)

func (f fixture) importLines(lines ...string) []imports.Row {
	f.t.Helper()
	rows, err := f.Import("takedowns", strings.Join(lines, "\n"), imports.Options{})
	require.NoError(f.t, err)
	return rows
}

func outcomes(rows []imports.Row) []imports.Outcome {
	return postgres.Map(rows, func(r imports.Row) imports.Outcome { return r.Outcome })
}

func TestImportedTakedownsTakeDatesAsPeopleTypeThem(t *testing.T) {
	f := setup(t)
	f.importLines("URL;Důvod;Od;Do;Žadatel",
		"a.cz;Soud;2024-03-01;31. 3. 2024;Úřad",
		"b.cz;Soud;01.03.2024;31/03/2024;Úřad",
		"c.cz;Soud;1. března 2024;2024-03-31 00:00:00;Úřad")
	list := f.takedowns("", false)
	require.Len(t, list, 3)
	for _, d := range list {
		assert.Equal(t, "2024-03-01", calendar.Format(d.From), d.Scope)
		assert.Equal(t, "2024-03-31", calendar.Format(d.Until), d.Scope)
		assert.Equal(t, "Úřad", d.AskedBy)
		assert.Equal(t, []string{"takedown.import"}, f.actions(d.ID))
	}
	assert.Equal(t, access.Blocked, f.decide(home, "2024-03-31 23:59:59").Level)
}

func TestABadTakedownRejectsItsRowWithTheCause(t *testing.T) {
	f := setup(t)
	rows := f.importLines("url,reason,from,until,scope",
		"a.cz,Court,03/04/2024,,",
		"b.cz,Court,2024-03-02,2024-03-01,",
		"c.cz,Court,,30. 2. 2024,",
		"d.cz,,,,",
		"co.uk,Court,,,domain",
		"e.cz,Court,,,everything",
		"f.cz,Court,,,")
	for i, want := range []map[string]string{
		{"captured_from": "date_doubtful"},
		{"captured_until": "end_before_start"},
		{"captured_until": "date"},
		{"reason": "required"},
		{"url": "public_suffix"},
		{"url": "scope_kind"},
	} {
		assert.Equal(t, want, apptest.Problems(t, rows[i].Problems.Err()), rows[i].Subject)
	}
	assert.Len(t, f.takedowns("", false), 1)
}

func TestAColumnSettlesADoubtfulDate(t *testing.T) {
	f := setup(t)
	f.importLines("url,reason,from", "a.cz,Court,03/04/2024", "b.cz,Court,25/04/2024")
	list := f.takedowns("a.cz", false)
	require.Len(t, list, 1)
	assert.Equal(t, "2024-04-03", calendar.Format(list[0].From))
}

func TestImportingTakedownsTwiceAddsNothing(t *testing.T) {
	f := setup(t)
	list := []string{
		"url,reason,until", "a.cz,Court,", "https://WWW.a.cz/,Court,", "a.cz,Court,2010-01-01",
	}
	first := f.importLines(list...)
	assert.Equal(t,
		[]imports.Outcome{imports.Created, imports.Duplicate, imports.Created}, outcomes(first))
	assert.Equal(t, first[0].Number, first[1].Twin)
	for _, row := range f.importLines(list...) {
		assert.Equal(t, imports.Duplicate, row.Outcome)
		assert.NotZero(t, row.Known)
	}
	assert.Len(t, f.takedowns("", false), 2)
}

func TestAnImportRepeatsALiftedTakedownOnlyForAnotherReason(t *testing.T) {
	f := setup(t)
	f.importLines("url,reason", "a.cz,Court")
	f.lift(f.takedowns("", false)[0].ID)
	rows := f.importLines("url,reason", "a.cz,Court", "a.cz,Copyright")
	assert.Equal(t, []imports.Outcome{imports.Duplicate, imports.Created}, outcomes(rows))
}

func TestADryRunTakesNothingDown(t *testing.T) {
	f := setup(t)
	rows, err := f.Import("takedowns", "url,reason\na.cz,Court", imports.Options{DryRun: true})
	require.NoError(t, err)
	assert.Equal(t, []imports.Outcome{imports.Created}, outcomes(rows))
	assert.Empty(t, f.takedowns("", false))
}

func TestThePreviewOfAnImportSaysWhatItOpensAndCloses(t *testing.T) {
	f := setup(t)
	f.Accepted("a.cz")
	f.Captured(f.capture(home, longAgo), f.capture(home+"x", longAgo))
	f.StartWorkers()
	for kind, want := range map[string]access.Impact{
		"contracts": {Opens: share(2)}, "takedowns": {Closes: share(2)},
	} {
		list := strings.NewReader("url,publisher,reason\na.cz,Spolek,Court")
		id, err := f.Imports.Stage(t.Context(), f.Admin, kind, uploads.Incoming{Content: list})
		require.NoError(t, err)
		var staged imports.Staged
		apptest.Await(t, "the preview", func() bool {
			staged, err = f.Imports.Staged(t.Context(), f.Admin, id)
			return err != nil || !staged.State.Working()
		})
		var got access.Impact
		require.NoError(t, json.Unmarshal(staged.Effect, &got))
		assert.Equal(t, want, got, kind)
	}
	assert.Equal(t, access.ReadingRoom, f.decide(home, longAgo).Level)
}
