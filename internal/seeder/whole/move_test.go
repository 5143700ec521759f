package whole_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/seeder"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/texts"
)

func remarks(t *testing.T, list []seeder.Remark) []string {
	t.Helper()
	return postgres.Map(list, func(r seeder.Remark) string {
		assert.True(t, texts.Has(r.Cause.Key()), r.Cause)
		return fmt.Sprint(r.Model, " ", r.PK, " ", r.Cause)
	})
}

func disagreements(list []seeder.Disagreement) []string {
	return postgres.Map(list, func(d seeder.Disagreement) string {
		return d.Title + ": " + string(d.Kind)
	})
}

func TestALibraryMovesIn(t *testing.T) {
	t.Parallel()
	l := newLibrary(t)
	before, o := l.contents(), seeder.Options{Media: media(t), DryRun: true}
	rehearsed := l.moveIn(sample(t), o)
	require.Equal(t, before, l.contents(), "a dry run stores nothing")
	o.DryRun = false
	report := l.moveIn(sample(t), o)
	assert.Equal(t, rehearsed.Models, report.Models)

	assert.Equal(t, []string{
		"comments.comment 5 deleted", "comments.comment 6 no_place",
		"source.seed 12 dangling", "source.seed 15 bad_address", "source.seed 17 dangling",
		"source.source 9 deleted", "source.source 12 no_seed", "voting.vote 2 voted_again",
		"voting.vote 7 no_author", "contracts.emailnegotiation 2 unsent",
		"publishers.publisher 5 deleted", "www.nomination 3 bad_address",
	}, remarks(t, report.Rejected))
	assert.Equal(t, []string{
		"source.source 3 bad_issn", "source.source 4 bad_file", "source.source 8 address_shared",
		"contracts.contract 6 no_publisher", "publishers.contactperson 2 bad_email",
		"harvests.topiccollection 1 no_harvest", "harvests.topiccollection 1 bad_entries",
		"blacklists.blacklist 2 bad_address",
	}, remarks(t, report.Warnings))
	assert.Equal(t, []string{
		"Seeder's blacklist “Soudní příkazy”: unread", //nolint:misspell // Czech.
		"Blog redaktora: inside-public", "Obec Lhota: no-contract", "Divadlo Na Návsi: not-public",
		"Smazaný web: not-public", "Muzeum: closed-here",
	}, disagreements(report.Disagreements))
	assert.Equal(t, map[string]int{"once": 1, "yearly": 1, "monthly": 1, "weekly": 1},
		report.Unharvested)

	for _, check := range []func(library){
		checkAccess, checkSelection, checkContracts, checkCatalogue, checkTheRest, checkSilence,
	} {
		check(l)
	}
}

func checkAccess(l library) {
	for level, addresses := range map[access.Level]string{
		access.Public: "casopis.example/basne casopis.example/blog2 kucharka.example/buchty",
		access.ReadingRoom: `casopis.example/interni/a casopis.example/blog/a stary.casopis.example
			obchod.casopis.example obec.example divadlo.example smazany.example muzeum.example
			hvezdarna.example kucharka.example/forum/1 strana.example past.example`,
		access.Blocked: "kucharka.example/tajne/a pomluvy.example/a blog.pomluvy.example",
	} {
		for address := range strings.FieldsSeq(addresses) {
			assert.Equal(l.t, level, l.level(address), address)
		}
	}
}

func checkSelection(l library) {
	assert.Equal(l.t, []string{
		"byvaly {curator} t", "kurator {curator} f", "seeder.unknown {viewer} t",
		"spravce {administrator,curator,operator} f",
	}, l.column(`SELECT concat_ws(' ', name, roles, disabled, nullif(password_hash, ''))
		FROM users ORDER BY name`))

	r := l.resource("Literární časopis")
	assert.Equal(l.t, resources.Details{
		URL: "https://www.casopis.example/", Scope: weburl.Host, Title: r.Title, ISSN: "0378-5955",
		Description: "Měsíčník pro poezii.\nVychází od roku 1998.", Curator: "kurator",
		Keywords: "poezie, literární časopisy", Proposer: resources.ByISSNAgency, Version: 1,
		Note: "Důvěrné: vydavatel zvažuje konec.\n\nState in Seeder: Archived\n" +
			"https://www.casopis.example/ – javascript, budget=60000\n" +
			"https://www.casopis.example/interni/ – excluded, Jen pro redakci",
	}, r.Details())
	assert.Equal(l.t, 2016, r.NominatedAt.Year())
	assert.Equal(l.t, []resources.TypedSeed{
		{URL: "https://www.casopis.example/", Scope: weburl.Host},
		{URL: "http://stary.casopis.example/", Scope: "host", From: "2010-01-01", Until: "2030-12-31"},
	}, r.SeedsEdit().Seeds)

	assert.Equal(l.t, []string{
		"Kapela postponed 1 2031-01-01", "Obchod se vším rejected 2", "Spolek včelařů rating 1",
	}, l.column(`SELECT concat_ws(' ', title, selection, round, postponed_until) FROM resources
		WHERE selection <> 'accepted' ORDER BY title`))
	assert.Equal(l.t, []string{
		"Literární časopis 1 spravce 1", "Obchod se vším 1 spravce", "Obchod se vším 2 spravce -1",
		"Spolek včelařů 1 byvaly 0", "Spolek včelařů 1 kurator 1",
	}, l.column(`SELECT concat_ws(' ', r.title, v.round, u.name, v.score) FROM ratings v
		JOIN resources r ON r.id = v.resource_id JOIN users u ON u.id = v.user_id ORDER BY 1`))
	assert.Equal(l.t, []string{
		"Quality check in Seeder.\nState in Seeder: Archived\nV pořádku.",
		"Archiv čísel\nRedakce slíbila export.", "Externí kurátor: Hodnotný obsah.",
	}, l.column("SELECT text FROM comments ORDER BY id"))
	assert.Equal(l.t, []string{"reader waiting", "publisher taken"},
		l.column("SELECT proposer || ' ' || state FROM nominations ORDER BY id"))
}

func checkContracts(l library) {
	assert.Equal(l.t, []string{
		"12/2026 in-force Nakladatelství Vltava", "3/2016 expired Obec Lhota",
		"4/2016 in-force Obec Lhota", "CC BY-SA 3.0 CZ in-force Kuchařský spolek",
		"negotiation Obec Lhota", "5/2016 not-started Publisher 88 of Seeder",
		"6/2016 terminated Nakladatelství Vltava",
	}, l.column(`SELECT concat_ws(' ', number, nullif(licence, ''), nullif(licence_version, ''),
		contract_status(state, starts_on, ends_on, NULL, '2026-06-15'), p.name)
		FROM contracts c JOIN publishers p ON p.id = c.publisher_id ORDER BY c.id`))
	assert.Equal(l.t, []string{
		"Position: sekretariát\nPostal address: Nábřeží 1\nPraha", "E-mail: urad(at)obec.example",
		"Seeder sent this letter to urad@obec.example.\n\nArchivace Vašich stránek\n\n" +
			"Dobrý den,\n\nprosíme o souhlas.",
		"Originál je v trezoru.", "Volat dopoledne.",
	}, l.column("SELECT text FROM events ORDER BY id"))
	assert.Equal(l.t, "13/2026", l.Contract(apptest.Terms("dalsi.example")).Number)
}

func checkCatalogue(l library) {
	assert.Equal(l.t, []string{
		"Kuchařka", "Literární časopis", "Muzeum", "Obec Lhota", "Volby 2021",
	}, l.column("SELECT title FROM records WHERE state = 'published' ORDER BY title"))
	record := l.Record(l.resource("Literární časopis").Object())
	require.Len(l.t, record.Subjects, 1)
	assert.Equal(l.t, "conspectus:11:821.162.3", record.Subjects[0].Key())
	assert.Equal(l.t, "web20051636739", record.Values(metadata.CatalogueNumber)[0].Text)
	assert.NotContains(l.t, fmt.Sprint(record), "Důvěrné")
	assert.Equal(l.t, []string{
		"Weby stran & médií.\n\nViz výsledky (https://volby.example/). 0", " 0", "Interní poznámka. 4",
	}, l.column(`SELECT description_cs || ' ' || count(m.id) FROM collections c
		LEFT JOIN collection_members m ON m.collection_id = c.id GROUP BY c.id ORDER BY c.id`))
}

func checkTheRest(l library) {
	assert.Equal(l.t, []string{"picture.jpg", "12.pdf", "picture.jpg", "plan.txt"},
		l.column("SELECT name FROM uploads ORDER BY id"))
	assert.Equal(l.t, []string{"appearance open"},
		l.column("SELECT kind || ' ' || state FROM problems"))
	for address, want := range map[string]bool{
		"http://a.past.example/b": true, "https://www.casopis.example/": true,
		"https://casopis.example/blog": false,
	} {
		u, err := weburl.Parse(address)
		require.NoError(l.t, err)
		optedOut, err := l.Harvests.OptedOut(l.t.Context(), u)
		require.NoError(l.t, err)
		assert.Equal(l.t, want, optedOut, address)
	}
	for _, action := range l.column("SELECT DISTINCT replace(action, '.', '_') FROM history") {
		assert.True(l.t, texts.Has("did."+action), action)
	}
}

// checkSilence also decides on the nominations, which would tell those made here.
func checkSilence(l library) {
	ctx, r := l.t.Context(), l.resource("Spolek včelařů")
	assert.Empty(l.t, l.column("SELECT kind FROM river_job"))
	accept := resources.Decision{Outcome: resources.Accepted, Round: r.Round}
	require.NoError(l.t, l.Resources.Decide(ctx, l.Admin, r.ID, accept))
	waiting := l.id("SELECT id FROM nominations WHERE state = 'waiting'")
	require.NoError(l.t, l.Resources.Dismiss(ctx, l.Admin, waiting, resources.Dismissal{Tell: true}))
	for range 5 {
		l.Clock.Advance(14 * 24 * time.Hour)
		require.NoError(l.t, l.Contracts.Remind(ctx))
		require.NoError(l.t, l.Harvests.StartDue(ctx))
		require.NoError(l.t, l.Harvests.CaptureNewSeeds(ctx))
	}
	assert.Empty(l.t, l.column(
		"SELECT id FROM mail UNION SELECT id FROM requests UNION SELECT id FROM runs"))
}
