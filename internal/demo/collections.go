package demo

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
)

func (f *filler) configure(ctx context.Context) error {
	settings, err := f.Resources.Settings(ctx)
	if err != nil {
		return err
	}
	settings.CriteriaCS = "1. Web je český původem, jazykem nebo tématem.\n" +
		"2. Má původní obsah trvalé kulturní, vědecké nebo dokumentární hodnoty.\n" +
		"3. Je volně přístupný, bez přihlášení.\n4. Lze ho technicky sklidit."
	settings.CriteriaEN = "1. The site is Czech by origin, language or subject.\n" +
		"2. It has original content of lasting cultural, scholarly or documentary value.\n" +
		"3. It is open to all, without signing in.\n4. It can be captured."
	return f.Resources.Configure(ctx, f.as(accounts.Administrator), settings)
}

func (f *filler) addCollections(ctx context.Context) error {
	village, err := f.collect(ctx, resources.CollectionDetails{
		TitleCS: "Lipová Lhotka na webu", TitleEN: "Lipová Lhotka on the web",
		DescriptionCS: "Obec, její spolky a co se o ní píše.",
		DescriptionEN: "The village, its clubs, and what is written about it.",
	}, f.url("obec"), f.url("vcelari"), f.url("hasici"), f.url("kronika"))
	if err != nil {
		return err
	}
	_, err = f.collect(ctx, resources.CollectionDetails{
		TitleCS: "Obecní volby", TitleEN: "The local election", Parent: village,
		From: f.day(-30), Until: f.day(30),
	}, f.url("obec")+"uredni-deska.html", f.url("pro-lhotku"), f.url("nova-lhotka"))
	return err
}

func (f *filler) collect(
	ctx context.Context, in resources.CollectionDetails, addresses ...string,
) (int64, error) {
	curator := f.as(accounts.Curator)
	id, err := f.Resources.SaveCollection(ctx, curator, 0, in)
	if f.collections = append(f.collections, id); err == nil {
		_, err = f.Resources.Paste(
			ctx, curator, id, resources.Paste{Text: strings.Join(addresses, "\n")},
		)
	}
	return id, err
}

func (f *filler) fillInbox(ctx context.Context) error {
	for _, in := range []resources.Proposal{
		{
			URL: f.url("lidove-pisne"), Proposer: resources.ByReader,
			Reason: "Zápisy písní z Podlipska, které jinde nejsou.",
		},
		{
			URL: f.url("zpravodaj"), Title: "Lhotecký zpravodaj", Proposer: resources.ByPublisher,
			Name: "Redakce zpravodaje", Reason: "Od ledna vycházíme jen na webu.",
		},
		{URL: f.url("slevy"), Proposer: resources.ByReader},
	} {
		if _, err := f.Resources.Propose(ctx, in); err != nil {
			return err
		}
	}
	return nil
}

// checkSites tries the accepted sites as often as it takes to mark the one that moved.
func (f *filler) checkSites(ctx context.Context) error {
	for _, n := range nominations() {
		for try := 0; try < 3 && n.outcome == resources.Accepted; try++ {
			err := f.Resources.CheckNow(ctx, f.as(accounts.Curator), f.resources[n.site].ID)
			if err != nil {
				return err
			}
		}
	}
	return nil
}
