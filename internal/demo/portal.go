package demo

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/library"
)

func (f *filler) addPortal(ctx context.Context) error {
	err := f.Library.Configure(ctx, f.as(accounts.Administrator), library.Details{
		InstitutionCS: "Ukázková knihovna", InstitutionEN: "The Sample Library",
		RoomCS: "Studovna je v přízemí a má otevřeno každý všední den od 9 do 19 hodin.",
		RoomEN: "The reading room is on the ground floor, and is open on weekdays from 9 to 19.",
		Email:  "archive@library.example", MARCCountry: "xr", MARCLang: "cs", Version: 1,
	})
	if err != nil {
		return err
	}
	for _, in := range []library.NewsDetails{
		{
			Day: f.day(-40), TitleCS: "Archiv se otevírá čtenářům",
			TitleEN: "The archive opens to readers",
			TextCS:  "Weby, jejichž vydavatelé souhlasili, si nyní můžete prohlédnout z domova.",
			TextEN:  "Sites whose publishers have agreed can now be read from home.",
		},
		{
			Day: f.day(-5), TitleCS: "Sbíráme weby k obecním volbám",
			TitleEN: "We are collecting the local election",
			TextCS:  "Znáte stránky kandidátů nebo spolků, které nám chybějí? Navrhněte je.",
			TextEN:  "Do you know of a candidate's or a club's site that we lack? Nominate it.",
		},
	} {
		_, err := f.Library.SaveNews(ctx, f.as(accounts.Cataloguer), library.News{}, in)
		if err != nil {
			return err
		}
	}
	return nil
}
