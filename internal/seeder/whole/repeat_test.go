package whole_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/seeder"
)

// removeExclusions corrects a contract as an officer would.
func (l library) removeExclusions(number string) {
	l.t.Helper()
	id := l.id("SELECT id FROM contracts WHERE number = $1", number)
	c, err := l.Contracts.Contract(l.t.Context(), id)
	require.NoError(l.t, err)
	c.Exclusions = nil
	correction := contracts.Amending{Terms: c.Terms(), Correction: true, Reason: "It covers these."}
	require.NoError(l.t, l.Contracts.Amend(l.t.Context(), l.Admin, c.ID, correction))
}

func TestARepeatUndoesNothingThatStaffHaveDone(t *testing.T) {
	t.Parallel()
	l, ctx := newLibrary(t), t.Context()
	first := l.moveIn(sample(t), seeder.Options{})
	assert.Empty(t, l.column("SELECT id FROM uploads"))
	o := seeder.Options{Media: media(t)}
	assert.Equal(t, 4, created(l.moveIn(sample(t), o)), "the files can come later")

	l.Edit(l.resource("Kuchařka"), func(in *resources.Details) { in.URL = "recepty.example" })
	l.removeExclusions("12/2026")
	kept := l.resource("Literární časopis")
	require.NoError(t, l.Resources.Merge(ctx, l.Admin, l.resource("Obec Lhota").ID, kept.ID))
	takedown := l.id("SELECT id FROM takedowns WHERE scope = 'domain'")
	require.NoError(t, l.Access.Lift(ctx, l.Admin, takedown, access.Justification{Reason: "Won."}))
	require.NoError(t, l.Seeder.Settle(ctx, l.Admin, 4, true))
	l.moveIn(sample(t), o) // It lists what the officer has opened.

	before := l.contents()
	again := l.moveIn(sample(t), o)
	assert.Equal(t, before, l.contents())
	assert.Zero(t, created(again))
	assert.Len(t, again.Rejected, len(first.Rejected)-1, "the attachment has come")
	assert.Equal(t, access.Public, l.level("divadlo.example"))
	assert.Equal(t, access.ReadingRoom, l.level("pomluvy.example"))
	assert.Equal(t, []string{"4"},
		l.column("SELECT id FROM seeder_disagreements WHERE settled_by <> ''"))
	assert.Equal(t, []string{"Kuchařka"},
		l.column("SELECT title FROM resources WHERE title LIKE 'Kuch%'"))

	waiting, err := l.Seeder.Disagreements(ctx, seeder.Filter{Kind: seeder.NoContract}, 0)
	require.NoError(t, err)
	assert.Equal(t, kept.ID, waiting.Items[0].ResourceID, "it follows the merge")
	path, err := l.Seeder.NewPath(ctx, seeder.SourcePage, "3-obecexample")
	require.NoError(t, err)
	assert.Equal(t, dublincore.PagePath(kept.Object()), path)
}

func TestALaterDumpClosesWhatSeederHasClosedSince(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	l.moveIn(sample(t), seeder.Options{})
	before := l.contents()
	l.moveIn("[]", seeder.Options{})
	require.Equal(t, before, l.contents(), "what a dump does not mention stays")

	later := sample(t,
		`"state": "success", "frequency": 12`, `"state": "terminated", "frequency": 12`,
		"kucharka.example/tajne", "kucharka.example/tajne kucharka.example/nove",
		`"active": true, "created": "2016-03-01T09:30:00.123Z", "last_changed": `+
			`"2021-05-10T12:00:00Z", "order": 0`, `"active": false`)
	report := l.moveIn(later, seeder.Options{})
	assert.Equal(t, access.ReadingRoom, l.level("casopis.example"))
	assert.Equal(t, access.Blocked, l.level("kucharka.example/nove"))
	assert.Contains(t, disagreements(report.Disagreements), "Literární časopis: not-public")
	assert.Equal(t, []string{"Literární časopis", "Volby 2021"},
		l.column("SELECT title FROM records WHERE state = 'withdrawn' ORDER BY title"))

	l.removeExclusions("12/2026")
	l.moveIn(later, seeder.Options{})
	assert.Equal(t, access.Public, l.level("casopis.example"), "the officer's word stands")
}

func TestContractsMadeHereGainNothingByAnImport(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	terms := apptest.Terms("spolek.example")
	terms.Publisher, terms.Blanket = "Nakladatelství Vltava", true
	l.Contract(terms)
	own := l.Accepted("kucharka.example", "Naše kuchařka")

	report := l.moveIn(sample(t, `"contract_number": 12`, `"contract_number": 1`),
		seeder.Options{Accept: true})
	assert.Equal(t, access.ReadingRoom, l.level("divadlo.example"))
	assert.Equal(t, access.ReadingRoom, l.level("casopis.example/interni"))
	assert.Subset(t, remarks(t, report.Warnings), []string{
		"source.source 4 blanket", "contracts.contract 1 number_taken",
		"source.source 10 address_shared",
	})
	assert.Contains(t, disagreements(report.Disagreements), "Spolek včelařů: open-here")
	assert.Equal(t, own, l.Reload(own))
	accepted := l.resource("Spolek včelařů")
	assert.Equal(t, resources.Accepted, accepted.Selection)
	assert.Equal(t, dublincore.Draft, l.Record(accepted.Object()).State)
}

func TestNoFileIsTakenFromOutsideTheMediaFolder(t *testing.T) {
	t.Parallel()
	l, root := newLibrary(t), media(t)
	outside := filepath.Join(root.Name(), "..", "mimo.png")
	require.NoError(t, os.Symlink(outside, filepath.Join(root.Name(), "link.png")))
	require.NoError(t, root.WriteFile("empty.pdf", nil, 0o600))
	var d dump
	names := []string{"../mimo.png", outside, "link.png", "photos", "missing.pdf", "empty.pdf"}
	for i, name := range names {
		d.add("contracts.contract", i+1, fields{"contract_file": name})
	}
	report := l.moveIn(d.String(), seeder.Options{Media: root})
	assert.Equal(t, len(names),
		strings.Count(strings.Join(remarks(t, report.Warnings), ""), "bad_file"))
	assert.Empty(t, l.column("SELECT id FROM uploads"))
}

func TestADoubtfulDumpIsRefusedWhole(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	before := l.contents()
	for cause, text := range map[string]string{
		"ends too early":         sample(t)[:20_000],
		"are both source.seed 2": sample(t, `"source.seed", "pk": 3,`, `"source.seed", "pk": 2,`),
		"could open":             sample(t, `"source.seed", "pk": 3,`, `"source.seed",`),
	} {
		_, err := l.try(text, seeder.Options{})
		assert.ErrorContains(t, err, cause)
	}
	curator := accounts.User{Roles: []accounts.Role{accounts.Curator}}
	_, err := l.Seeder.Import(t.Context(), curator, strings.NewReader(sample(t)), seeder.Options{})
	assert.ErrorIs(t, err, fault.ErrForbidden)
	assert.Equal(t, before, l.contents())
}

func TestNaturalKeysAndUnfitValuesComeIn(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	d := dump{{"model": "auth.user", "fields": fields{
		"username": "Kurator", "groups": [][]string{{"tech"}},
	}}}
	d.add("source.source", 1, fields{
		"name": "A\x00b", "owner": []string{"Kurator"}, "annotation": strings.Repeat("ž", 6000),
		"state": "new", "created": "soon",
	})
	d.add("source.source", 2, fields{"comment": strings.Repeat("x", 1_000_001)})
	d.add("source.seed", 1, fields{
		"source": json.Number("1.0"), "url": "a.example", "state": "old", "from_time": "2030-01-01",
		"to_time": "1/2/2030",
	})
	d.add("comments.comment", 1, fields{
		"content_type": []string{"source", "source"}, "object_pk": "1", "user": []string{"Kurator"},
		"comment": "Ano.",
	})
	d.add("contracts.contract", 1, fields{"state": "VALID", "valid_to": "soon", "sources": []int{1}})
	report := l.moveIn(d.String(), seeder.Options{})
	assert.Equal(t, []string{"source.source 2 too_large", "contracts.contract 1 bad_date"},
		remarks(t, report.Rejected))
	assert.Equal(t, []string{
		"source.source 1 bad_date", "source.source 1 unknown_word", "source.source 1 shortened",
		"source.seed 1 bad_date",
	}, remarks(t, report.Warnings))
	r := l.Edit(l.resource("Ab"), func(in *resources.Details) { in.Urgent = true })
	assert.Equal(t, "kurator", r.Curator.Name)
	assert.True(t, r.Seed.Ended(l.Config.Clock.Today()))
	assert.Equal(t, []string{"kurator {curator,operator} Ano."}, l.column(
		`SELECT concat_ws(' ', u.name, u.roles, c.text)
		FROM comments c JOIN users u ON u.id = c.user_id`))
}
