package demo

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/weburl"
)

// agreement is a sample site's way through the contracts desk.
type agreement struct {
	site, publisher, address, contact string
	terms                             contracts.Terms
	excluded                          string
	// ended is the reason for declining or terminating it.
	ended string
}

func (f *filler) agreements() []agreement {
	signed := func(daysAgo int) contracts.Terms {
		return contracts.Terms{Sign: true, SignedOn: f.day(-daysAgo)}
	}
	expired, future := signed(400), signed(3)
	expired.EndsOn, future.StartsOn = f.day(-35), f.day(30)
	return []agreement{
		{site: "kucharka", publisher: "Z jednoho hrnce, s. r. o.", terms: expired},
		{
			site: "vcelari", publisher: "Spolek včelařů pod Lipou", terms: signed(200),
			ended: "Spolek smlouvu vypověděl dopisem.",
		},
		{
			site: "obec", publisher: "Obec Lipová Lhotka", address: "Náves 1\nLipová Lhotka",
			contact: "Podatelna", terms: signed(120), excluded: "interni",
		},
		{site: "casopis", publisher: "Literární spolek Inkoust", contact: "Redakce", terms: signed(60)},
		{site: "hvezdarna", publisher: "Hvězdárna Na Větrníku", contact: "Kancelář", terms: signed(14)},
		{site: "kalendar", publisher: "Kulturní středisko Lhotka", terms: future},
		{
			site: "birds", publisher: "Saltreed Ringing Station", contact: "Secretary",
			terms: contracts.Terms{Note: "Sent for signature."},
		},
		{site: "zeleznice", publisher: "Klub přátel lokálek", ended: "Klub nemá práva k fotografiím."},
	}
}

func (f *filler) addContracts(ctx context.Context) error {
	for _, a := range f.agreements() {
		if err := f.addPublisher(ctx, a); err != nil {
			return err
		}
		if err := f.addContract(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler) addPublisher(ctx context.Context, a agreement) error {
	officer := f.as(accounts.ContractOfficer)
	in := contracts.PublisherDetails{Name: a.publisher, Address: a.address}
	p, err := f.Contracts.AddPublisher(ctx, officer, in)
	if err != nil || a.contact == "" {
		return err
	}
	contact := contracts.Contact{Name: a.contact, Email: "info@" + a.site + ".example"}
	return f.Contracts.AddContact(ctx, officer, p.ID, contact)
}

func (f *filler) addContract(ctx context.Context, a agreement) error {
	officer, in := f.as(accounts.ContractOfficer), a.terms
	in.Publisher = a.publisher
	in.Scopes = contracts.ScopesFor(f.resources[a.site])
	if a.excluded != "" {
		in.Scopes = append(in.Scopes, contracts.TypedScope{
			URL: f.url(a.site) + a.excluded, Kind: weburl.Prefix, Excluded: true,
		})
	}
	id, err := f.Contracts.Add(ctx, officer, in)
	if err != nil || a.ended == "" {
		return err
	}
	c, err := f.Contracts.Contract(ctx, id)
	if err != nil {
		return err
	}
	return f.Contracts.End(ctx, officer, id, contracts.Ending{Reason: a.ended, Version: c.Version})
}
