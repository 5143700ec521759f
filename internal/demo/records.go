package demo

import (
	"context"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/dublincore"
)

// description is a sample site's record.
type description struct {
	site, language, subject, czech, english string
	state                                   dublincore.State
}

func descriptions() []description {
	published := dublincore.Published
	return []description{
		{
			"obec", "cs", "obecní samospráva", "Oficiální stránky obce: úřední deska, zprávy a historie.",
			"The village's official site: its notice board, news and history.", published,
		},
		{
			"casopis", "cs", "literární časopisy", "Časopis pro původní poezii, prózu a kritiku.",
			"A magazine of new poetry, prose and criticism.", published,
		},
		{
			"hvezdarna", "cs", "astronomie", "Program a pozorování malé lidové hvězdárny.",
			"The programme and observations of a small public observatory.", published,
		},
		{
			"divadlo", "cs", "divadla", "Program a repertoár malého ochotnického divadla.",
			"The programme and repertory of a small amateur theatre.", published,
		},
		{
			"birds", "en", "ornitologie", "Zprávy kroužkovací stanice.",
			"Reports of a bird-ringing station.", dublincore.Draft,
		},
	}
}

func (f *filler) addRecords(ctx context.Context) error {
	for _, d := range descriptions() {
		r := f.resources[d.site]
		rights, err := f.Access.Decide(ctx, access.Capture{URL: r.Seed.URL, At: f.clock.Now()})
		if err != nil {
			return err
		}
		in := dublincore.Record{}.Edit(r, rights.Contract.Publisher)
		in.State = d.state
		in.Statements = append(in.Statements, []dublincore.Statement{
			{Element: dublincore.Description, Text: d.czech, Lang: "cs"},
			{Element: dublincore.Description, Text: d.english, Lang: "en"},
			{Element: dublincore.Subject, Text: d.subject, Lang: "cs"},
			{Element: dublincore.Language, Text: d.language},
		}...)
		if err := f.Records.Save(ctx, f.as(accounts.Cataloguer), r.ID, in); err != nil {
			return err
		}
	}
	return nil
}
