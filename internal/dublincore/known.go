package dublincore

import (
	"context"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/system/livesite"
	"github.com/waadmin/waadmin/internal/weburl"
)

func known(e metadata.Element, text, lang string) livesite.Claim {
	return livesite.Claim{
		Statement: metadata.Statement{Element: e, Text: text, Lang: lang}, Source: Known,
	}
}

// shortened fits a description into a record, whose limit is the lower.
func shortened(text string) string {
	if runes := []rune(text); len(runes) > maxTextLength {
		return string(runes[:maxTextLength-1]) + "…"
	}
	return text
}

func knownOfCollection(c resources.Collection) []livesite.Claim {
	period := ""
	if c.From != nil {
		period = calendar.Format(c.From) + "/" + calendar.Format(c.Until)
	}
	return []livesite.Claim{
		known(metadata.Title, c.Title.CS, "cs"), known(metadata.Title, c.Title.EN, "en"),
		known(metadata.Description, shortened(c.Description.CS), "cs"),
		known(metadata.Description, shortened(c.Description.EN), "en"),
		known(metadata.Date, period, ""), known(metadata.Type, "Collection", ""),
	}
}

// knownOfResources gives, for each, only what is meant for readers: no note, rating or contact.
func (d *Desk) knownOfResources(
	ctx context.Context, list ...resources.Resource,
) ([][]livesite.Claim, error) {
	publishers, err := d.publishersOf(ctx, list)
	if err != nil {
		return nil, err
	}
	all := make([][]livesite.Claim, len(list))
	for i, r := range list {
		all[i] = []livesite.Claim{
			known(metadata.Title, r.Title, ""), known(metadata.Description, shortened(r.Description), ""),
			known(metadata.Publisher, publishers[i], ""), known(metadata.Language, r.Language, ""),
			known(metadata.ISSN, r.ISSN, ""),
			known(metadata.Type, "Text", ""), known(metadata.Format, "text/html", ""),
		}
		for _, word := range r.Keywords[:min(len(r.Keywords), maxValues/2)] {
			all[i] = append(all[i], known(metadata.Subject, word, ""))
		}
	}
	return all, nil
}

// publishersOf names who is confirmed as each one's, or else has signed for it.
func (d *Desk) publishersOf(ctx context.Context, list []resources.Resource) ([]string, error) {
	held, err := d.contracts.Holdings(ctx, postgres.Map(list, func(r resources.Resource) int64 {
		return r.ID
	})...)
	if err != nil {
		return nil, err
	}
	rules, err := d.access.RulesOfAll(ctx, postgres.Map(list, func(r resources.Resource) weburl.URL {
		return r.Seed.URL
	}))
	names := make([]string, len(list))
	for i, r := range rules {
		names[i] = r.Decide(d.clock.Now()).Contract.Publisher
		if own := held[list[i].ID]; len(own) > 0 {
			names[i] = own[0].Publisher
		}
	}
	return names, err
}

// unsaved gives the records with which resources would start, without a look at their pages.
func (d *Desk) unsaved(ctx context.Context, ids []int64) ([]Record, error) {
	list, err := d.resources.Resources(ctx, ids)
	if err != nil {
		return nil, err
	}
	claims, err := d.knownOfResources(ctx, list...)
	records := make([]Record, len(claims))
	for i, r := range list[:len(claims)] {
		records[i] = started(r.Object(), usable(claims[i]))
		records[i].CreatedAt, records[i].ChangedAt = r.NominatedAt, r.NominatedAt
	}
	return records, err
}
