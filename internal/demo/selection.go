package demo

import (
	"context"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/resources"
)

// nomination is a sample site's way through the selection desk.
type nomination struct {
	site, title, note, keywords string
	proposer                    resources.Proposer
	urgent                      bool
	// votes are those of the second curator and of the first, as far as they go.
	votes   []resources.Vote
	outcome resources.Selection
	reason  string
}

func nominations() []nomination {
	yes := []resources.Vote{{Score: "2", Comment: "Původní obsah, který jinde není."}, {Score: "1"}}
	accepted := resources.Accepted
	return []nomination{
		{
			site: "obec", title: "Obec Lipová Lhotka", votes: yes, outcome: accepted,
			note: "Úřední deska a kronika. Zastupitelstvo chystá nový web.", keywords: "obce, samospráva",
		},
		{site: "casopis", title: "Inkoust", keywords: "literatura", votes: yes, outcome: accepted},
		{site: "hvezdarna", title: "Hvězdárna Na Větrníku", votes: yes, outcome: accepted},
		{site: "birds", title: "Saltreed Ringing Station", votes: yes[1:], outcome: accepted},
		{site: "divadlo", title: "Divadlo Na Půdě", votes: yes, outcome: accepted},
		{site: "kucharka", title: "Z jednoho hrnce", votes: yes[1:], outcome: accepted},
		{site: "kalendar", title: "Kalendář akcí", votes: yes[1:], outcome: accepted},
		{site: "vcelari", title: "Spolek včelařů pod Lipou", votes: yes, outcome: accepted},
		{site: "zeleznice", title: "Zaniklé lokálky", votes: yes, outcome: accepted},
		{
			site: "slevy", title: "Slevy každý den", outcome: resources.Rejected,
			votes:  []resources.Vote{{Score: "-2", Comment: "Jen převzaté nabídky."}, {Score: "-1"}},
			reason: "Bez vlastního obsahu.",
		},
		{
			site: "festival", title: "Festival pouličního divadla", outcome: resources.Postponed,
			votes: []resources.Vote{{Score: "0"}}, reason: "Web se teprve staví.",
		},
		{site: "mlyny", title: "Vodní mlýny na Sázavě", votes: yes},
		{
			site: "podcast", title: "Hlasy z archivu",
			votes: []resources.Vote{{Score: resources.Impossible, Comment: "Zvuk je jen v přehrávači."}},
		},
		{site: "nareci", title: "Slovník chodského nářečí", proposer: resources.ByReader},
		{
			site: "hasici", title: "Sbor dobrovolných hasičů Lhotka", keywords: "obce, spolky",
			note: "Doména vyprší koncem měsíce.", urgent: true,
		},
	}
}

func (f *filler) addResources(ctx context.Context) error {
	for _, n := range nominations() {
		if err := f.nominate(ctx, n); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler) nominate(ctx context.Context, n nomination) error {
	curator := f.as(accounts.Curator)
	in := resources.Details{
		URL: f.url(n.site), Title: n.title, Note: n.note,
		Keywords: n.keywords, Proposer: n.proposer, Urgent: n.urgent, Curator: curator.Name,
	}
	r, err := f.Resources.Nominate(ctx, curator, in)
	if err != nil {
		return err
	}
	f.resources[n.site] = r
	voters := []accounts.User{f.users[secondCurator], curator}
	for i, vote := range n.votes {
		vote.Round = r.Round
		if err := f.Resources.Rate(ctx, voters[i], r.ID, vote); err != nil {
			return err
		}
	}
	if n.outcome == "" {
		return nil
	}
	return f.Resources.Decide(ctx, curator, r.ID, resources.Decision{
		Outcome: n.outcome, Reason: n.reason, Until: f.day(90), Round: r.Round,
	})
}

// day is the date that many days from today.
func (f *filler) day(offset int) string {
	return f.clock.Today().AddDate(0, 0, offset).Format(time.DateOnly)
}
