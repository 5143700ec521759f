package demo

import (
	"context"
	"slices"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/resources"
)

// description is what a cataloguer adds to the record that a sample site starts with.
type description struct {
	site, category, keyword, issued, czech, english string
	state                                           dublincore.State
}

func descriptions() []description {
	published := dublincore.Published
	return []description{
		{
			"obec", "15", "úřední desky", "2004/",
			"Oficiální stránky obce: úřední deska, zprávy a historie.",
			"The village's official site: its notice board, news and history.", published,
		},
		{
			"casopis", "11", "literární časopisy", "2011/",
			"Časopis pro původní poezii, prózu a kritiku.",
			"A magazine of new poetry, prose and criticism.", published,
		},
		{
			"hvezdarna", "6", "astronomie", "2009/", "Program a pozorování malé lidové hvězdárny.",
			"The programme and observations of a small public observatory.", published,
		},
		{
			"divadlo", "3", "ochotnické divadlo", "", "Program a repertoár malého ochotnického divadla.",
			"The programme and repertory of a small amateur theatre.", published,
		},
		{
			"birds", "2", "ornitologie", "", "Zprávy kroužkovací stanice.",
			"Reports of a bird-ringing station.", dublincore.Draft,
		},
	}
}

func (f *filler) addRecords(ctx context.Context) error {
	for _, id := range f.collections {
		err := f.catalogue(ctx, resources.Collection{ID: id}.Object(), description{
			category: "15", state: dublincore.Published,
		})
		if err != nil {
			return err
		}
	}
	for _, d := range descriptions() {
		if err := f.catalogue(ctx, f.resources[d.site].Object(), d); err != nil {
			return err
		}
	}
	return nil
}

// catalogue saves the record as it starts, and then a second version.
func (f *filler) catalogue(ctx context.Context, of audit.Object, d description) error {
	r, err := f.Records.Start(ctx, of)
	if err != nil {
		return err
	}
	cataloguer, in := f.as(accounts.Cataloguer), r.Edit()
	if err := f.Records.Save(ctx, cataloguer, of, in); err != nil {
		return err
	}
	in.Version, in.State, in.Subjects = 1, d.state, []string{"conspectus:" + d.category}
	in.Statements = slices.DeleteFunc(in.Statements, func(s metadata.Statement) bool {
		return s.Element == metadata.Description && d.czech != ""
	})
	in.Statements = append(in.Statements, metadata.Statements{
		{Element: metadata.Description, Text: d.czech, Lang: "cs"},
		{Element: metadata.Description, Text: d.english, Lang: "en"},
		{Element: metadata.Subject, Text: d.keyword, Lang: "cs"},
		{Element: metadata.Issued, Text: d.issued},
	}...)
	return f.Records.Save(ctx, cataloguer, of, in)
}
