package seeder

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// moveCollections makes each internal collection a part of its external one.
func (m *move) moveCollections(ctx context.Context) error {
	unpublished := map[int64]bool{}
	err := m.each(ctx, externalModel, func(o object) error {
		if unpublished[o.pk] = !o.flag("active"); m.again(o) {
			return nil
		}
		return m.moveExternal(ctx, o)
	})
	if err != nil {
		return err
	}
	err = m.withdraw(ctx, externalModel, audit.Collection, func(pk int64) bool {
		return !unpublished[pk]
	})
	if err != nil {
		return err
	}
	return m.each(ctx, internalModel, func(o object) error {
		if m.again(o) {
			return nil
		}
		return m.moveInternal(ctx, o)
	})
}

func (m *move) collectionDetails(o object, read func(string) string) resources.CollectionDetails {
	in := resources.CollectionDetails{
		TitleCS:       m.fit(o, "title", line(o.czech("title")), maxTitle),
		TitleEN:       m.fit(o, "title_en", o.line("title_en"), maxTitle),
		DescriptionCS: m.fit(o, "annotation", read(o.czech("annotation")), maxNote),
		DescriptionEN: m.fit(o, "annotation_en", read(o.raw("annotation_en")), maxNote),
		Until:         calendar.Format(o.day("date_to")),
	}
	if from := o.day("date_from"); from != nil {
		in.From = calendar.Format(earlier(from, o.day("date_to")))
	}
	if in.TitleEN == "" {
		in.TitleCS = cmp.Or(in.TitleCS, m.say("collection", o.key()))
	}
	return in
}

// moveExternal reads "active" as published, which is what it means on this model.
func (m *move) moveExternal(ctx context.Context, o object) error {
	c, err := m.resources.AddCollection(ctx, m.collectionDetails(o, plain), nil)
	if err != nil {
		return err
	}
	m.came(o, c.ID)
	m.notePage(o, oldPage{Kind: CollectionPage, ID: c.ID})
	r := dublincore.Record{Of: c.Object(), State: dublincore.Draft}
	if o.flag("active") {
		r.State = dublincore.Published
		m.ledger.add(publishedEntry+externalModel, o.key(), 0)
	}
	r.Statements = append(metadata.Statements{
		{Element: metadata.Title, Text: c.Title.CS, Lang: "cs"},
		{Element: metadata.Title, Text: c.Title.EN, Lang: "en"},
		{Element: metadata.Description, Text: c.Description.CS, Lang: "cs"},
		{Element: metadata.Description, Text: c.Description.EN, Lang: "en"},
		{Element: metadata.Type, Text: "Collection"},
	}, postgres.Map(m.keywordsOf(o), keywordStatement)...)
	return m.records.Add(ctx, r)
}

func (m *move) moveInternal(ctx context.Context, o object) error {
	in := m.collectionDetails(o, text)
	in.Parent = m.ledger.id(externalModel, o.ref("external_collection"))
	sources := o.refs("custom_sources")
	ids := slices.DeleteFunc(postgres.Map(sources, func(pk int64) int64 {
		return m.ledger.id(sourceModel, pk)
	}), func(id int64) bool { return id == 0 })
	c, err := m.resources.AddCollection(ctx, in, ids)
	if err != nil {
		return err
	}
	if m.came(o, c.ID); len(ids) < len(sources) {
		m.warn(o, lostMembers, fmt.Sprint(len(sources)-len(ids)))
	}
	if frequency := o.line("target_frequency"); frequency != "" && frequency != "[]" {
		m.warn(o, noHarvest, frequency)
	}
	return m.collect(ctx, o, c)
}

// collect names only the first of what may be millions of words that are no address.
func (m *move) collect(ctx context.Context, o object, c resources.Collection) error {
	const named = 5
	read, refused, examples := 0, 0, ""
	err := m.resources.Collect(ctx, c, func(add func([]weburl.Scope) error) error {
		return m.words(ctx, o, func(words []string) error {
			var seeds []weburl.Scope
			for _, word := range words {
				if seed, ok := (fault.Invalid{}).Scope("", weburl.Tidy(word), ""); ok {
					seeds = append(seeds, seed)
				} else if refused++; refused <= named {
					examples = joined(" ", examples, clip(word, 50))
				}
			}
			read += len(words)
			m.Progress(fmt.Sprint(read, " seeds of ", c.Title.In("cs")))
			return add(seeds)
		})
	})
	if refused > 0 {
		m.warn(o, badEntries, fmt.Sprintf("%d: %s", refused, examples))
	}
	return err
}
