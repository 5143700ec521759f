package seeder

import (
	"context"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/resources"
)

func (m *move) moveComments(ctx context.Context) error {
	types := map[string]string{}
	err := m.each(ctx, typeModel, func(o object) error {
		if o.pk != 0 {
			types[o.key()] = o.line("app_label") + "." + o.line("model")
		}
		return nil
	})
	if err != nil {
		return err
	}
	return m.batches(ctx, commentModel, func(batch []object) error {
		var onResources []resources.PastComment
		for _, o := range slices.DeleteFunc(batch, m.again) {
			model, named := strings.CutPrefix(naturalRef(o.fields["content_type"]), naturalKey())
			if !named {
				model = types[model]
			}
			if err := m.moveComment(ctx, o, model, &onResources); err != nil {
				return err
			}
		}
		return m.resources.Comment(ctx, onResources)
	})
}

func (m *move) moveComment(
	ctx context.Context, o object, model string, onResources *[]resources.PastComment,
) error {
	said := joined("\n", o.line("title"), o.text("comment"))
	places := []string{sourceModel, roundModel, checkModel, publisherModel, contractModel}
	switch {
	case o.flag("is_removed") || !o.unlessOff("is_public"):
		m.leave(o, deleted)
	case said == "":
		m.leave(o, empty)
	case model == "":
		m.leave(o, noType)
	case !slices.Contains(places, model):
		m.leave(o, noPlace, model)
	default:
		author, err := m.author(ctx, o, "user")
		if err != nil {
			return err
		}
		if m.user(o, "user").ID == 0 {
			said = joined(": ", o.line("user_name"), said)
		}
		c := resources.Comment{By: author.Actor(), At: m.when(o, "submit_date"), Text: said}
		return m.placeComment(ctx, o, model, c, onResources)
	}
	return nil
}

func (m *move) placeComment(
	ctx context.Context, o object, model string, c resources.Comment,
	onResources *[]resources.PastComment,
) error {
	pk := o.ref("object_pk")
	switch model {
	case contractModel:
		return m.noteOnContract(ctx, o, pk, c.Text, c.By.Name, c.At)
	case publisherModel:
		id := m.ledger.id(publisherModel, pk)
		if id == 0 {
			m.leave(o, dangling, "publisher", o.raw("object_pk"))
			return nil
		}
		m.came(o, 0)
		note := contracts.Noting{Text: m.fit(o, "comment", c.Text, maxNote)}
		return m.contracts.Note(ctx, id, note, c.By.Name, c.At)
	case roundModel, checkModel:
		found, err := m.objects(ctx, model, pk)
		if err != nil {
			return err
		}
		pk = append(found, object{})[0].ref("source")
	}
	if r, ok := m.resourceOf(o, pk); ok {
		m.came(o, 0)
		c.Text = m.fit(o, "comment", c.Text, maxText)
		*onResources = append(*onResources, resources.PastComment{Comment: c, On: r})
	}
	return nil
}

// resourceOf gives the ID and the title that a source has, or leaves o out.
func (m *move) resourceOf(o object, pk int64) (_ resources.Resource, ok bool) {
	id := m.ledger.id(sourceModel, pk)
	if id == 0 {
		m.leave(o, dangling, "source")
		return resources.Resource{}, false
	}
	return resources.Resource{ID: id, Title: m.survey.source(pk).title}, true
}
