package demo

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/postgres"
)

// addBrowsing leaves a harvest for the mixed engine, a behaviour and a profile to sign in to.
// It starts no browser, since the machine may have none.
func (f *filler) addBrowsing(ctx context.Context) error {
	curator := f.as(accounts.Curator)
	_, err := f.Browsing.SaveBehaviour(ctx, curator, browsing.Behaviour{Kind: browsing.Steps},
		browsing.BehaviourDetails{
			Name: "Archiv zpráv", URL: f.url("zpravy") + "archiv",
			Steps: []crawl.Step{{Do: crawl.Click, What: "Listovat zpět"}, {Do: crawl.Repeat, What: "50"}},
		})
	if err != nil {
		return err
	}
	_, err = f.Browsing.SaveProfile(ctx, curator, browsing.Profile{}, browsing.ProfileDetails{
		Name: "Spolek přátel rozhledny", Engine: crawl.Browser, CheckURL: f.url("spolek"),
		CheckText: "Členská sekce",
	})
	if err != nil {
		return err
	}
	in := harvests.NewDefinition(harvests.Selective)
	in.Name, in.Source, in.Delay = "Weby se skripty", harvests.FromList, "0.1"
	in.Preset, err = f.Harvests.SavePreset(ctx, curator, harvests.Preset{},
		harvests.PresetDetails{Name: "Se skripty", Engine: crawl.Mixed})
	if err != nil {
		return err
	}
	seeds := postgres.Map([]string{"galerie", "zpravy", "tydenik", "spolek"}, f.url)
	list := &harvests.SeedList{File: strings.NewReader(strings.Join(seeds, "\n"))}
	return postgres.Done(f.Harvests.Create(ctx, curator, in, list))
}
