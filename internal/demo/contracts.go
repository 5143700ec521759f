package demo

import (
	"context"

	"github.com/waadmin/waadmin/internal/access"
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
	// asked sends the publisher a letter, and renewed replaces the contract by a new one.
	asked, renewed bool
}

func (f *filler) agreements() []agreement {
	signed := func(daysAgo int) contracts.Terms {
		return contracts.Terms{Sign: true, SignedOn: f.day(-daysAgo)}
	}
	expired, future := signed(400), signed(3)
	expired.EndsOn, future.StartsOn = f.day(-35), f.day(30)
	ending, embargoed := signed(300), signed(90)
	ending.EndsOn, ending.KeepOpen, embargoed.Embargo = f.day(65), true, "6"
	licensed := signed(14)
	licensed.Licence = contracts.Licence{Type: "CC BY-SA", Version: "4.0", URL: f.url("hvezdarna")}
	return []agreement{
		{site: "kucharka", publisher: "Z jednoho hrnce, s. r. o.", terms: expired},
		{
			site: "vcelari", publisher: "Spolek včelařů pod Lipou", terms: signed(200),
			ended: "Spolek smlouvu vypověděl dopisem.",
		},
		{
			site: "obec", publisher: "Obec Lipová Lhotka", address: "Náves 1\nLipová Lhotka",
			contact: "Podatelna", terms: signed(120), excluded: "interni", renewed: true,
		},
		{site: "casopis", publisher: "Literární spolek Inkoust", contact: "Redakce", terms: ending},
		{site: "hvezdarna", publisher: "Hvězdárna Na Větrníku", contact: "Kancelář", terms: licensed},
		{site: "kalendar", publisher: "Kulturní středisko Lhotka", terms: future},
		{site: "birds", publisher: "Saltreed Ringing Station", contact: "Secretary", asked: true},
		{site: "mlyny", publisher: "Společnost pro vodní mlýny", terms: embargoed},
		{site: "hasici", publisher: "Sbor dobrovolných hasičů Lhotka"},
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
	in.Publisher, in.Resource = a.publisher, f.resources[a.site].ID
	in.Scopes = contracts.ScopesFor(f.resources[a.site])
	if a.excluded != "" {
		in.Scopes = append(in.Scopes, contracts.TypedScope{
			URL: f.url(a.site) + a.excluded, Kind: weburl.Prefix, Excluded: true,
		})
	}
	id, err := f.Contracts.Add(ctx, officer, in)
	if err != nil {
		return err
	}
	c, err := f.Contracts.Contract(ctx, id)
	switch {
	case err != nil:
	case a.asked:
		err = f.ask(ctx, c)
	case a.renewed:
		in.Replaces, in.SignedOn = id, f.day(-20)
		_, err = f.Contracts.Add(ctx, officer, in)
	case a.ended != "":
		err = f.Contracts.End(ctx, officer, id, contracts.Ending{Reason: a.ended, Version: c.Version})
	}
	return err
}

func (f *filler) ask(ctx context.Context, c contracts.Contract) error {
	contacts, err := f.Contracts.Contacts(ctx, c.PublisherID)
	if err != nil {
		return err
	}
	in := contracts.Asking{
		To: contacts[0].ID, Lang: "en", WithPDF: true, PortalURL: f.portalURL,
		Template: f.Contracts.StandardTemplate(contracts.RequestTemplate, "en"),
	}
	in.Version = c.Version
	return f.Contracts.Ask(ctx, f.as(accounts.ContractOfficer), c.ID, in)
}

func (f *filler) nameLibrary(ctx context.Context) error {
	settings, err := f.Contracts.Settings(ctx)
	if err != nil {
		return err
	}
	settings.LibraryCS, settings.LibraryEN = "Ukázková knihovna", "The Sample Library"
	return f.Contracts.Configure(ctx, f.as(accounts.ContractOfficer), settings)
}

func (f *filler) addTakedown(ctx context.Context) error {
	_, err := f.Access.TakeDown(ctx, f.as(accounts.ContractOfficer), access.Order{
		URL: f.url("casopis") + "basne.html", Scope: weburl.Page,
		Reason:  "Básně vyšly bez souhlasu autora.",
		AskedBy: "Autorka básní", DecidedBy: "Právní oddělení",
	})
	return err
}
