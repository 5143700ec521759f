package api

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/views/apiviews"
)

// docsPage is made from the OpenAPI document, so that the two cannot differ.
func (a *api) docsPage() http.HandlerFunc {
	doc := a.huma.OpenAPI()
	page := apiviews.Docs{Address: a.Sites.Staff + Prefix}
	for _, tag := range doc.Tags {
		chapter := apiviews.Chapter{Name: tag.Name}
		for _, o := range a.operations {
			if o.Tags[0] == tag.Name {
				chapter.Operations = append(chapter.Operations, operationOf(o))
			}
		}
		page.Chapters = append(page.Chapters, chapter)
	}
	schemas := doc.Components.Schemas.Map()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		if !strings.HasPrefix(name, pagePrefix) && !strings.HasPrefix(name, "Error") {
			page.Types = append(page.Types, apiviews.Object{Name: name, Fields: fieldsOf(schemas[name])})
		}
	}
	return func(_ http.ResponseWriter, req *http.Request) {
		x := exchangeOf(req.Context())
		x.failure = x.Show(apiviews.Page(page))
	}
}

// pagePrefix starts the names that huma gives to the types Page[J].
const pagePrefix = "Page"

func operationOf(o *huma.Operation) apiviews.Operation {
	out := apiviews.Operation{Method: o.Method, Path: o.Path, Summary: o.Summary}
	out.Roles, _ = o.Extensions[rolesKey].([]accounts.Role)
	for _, p := range o.Parameters {
		if p.In != "path" || p.Schema.Type == huma.TypeString {
			out.Parameters = append(out.Parameters, fieldOf(p.Name, p.Schema, p.Required))
		}
	}
	if o.RequestBody != nil {
		out.Takes = contentType(o.RequestBody.Content)
	}
	for status, response := range o.Responses {
		if strings.HasPrefix(status, "2") {
			out.Status, out.Gives = status, contentType(response.Content)
		}
	}
	return out
}

func contentType(content map[string]*huma.MediaType) apiviews.Type {
	for mediaType, body := range content {
		if body.Schema.Ref == "" {
			return apiviews.Type{Name: mediaType}
		}
		return typeOf(body.Schema)
	}
	return apiviews.Type{}
}

func typeOf(s *huma.Schema) (t apiviews.Type) {
	switch {
	case s.Items != nil:
		t = typeOf(s.Items)
		t.List = true
	case s.Ref != "":
		t.Name, t.Page = strings.CutPrefix(path.Base(s.Ref), pagePrefix)
		t.Linked = t.Name != "YearlyFigures"
	case s.Format == "date-time":
		t.Name = s.Format
	default:
		t.Name = cmp.Or(s.Type, "any")
	}
	return t
}

func fieldsOf(s *huma.Schema) []apiviews.Field {
	return postgres.Map(slices.Sorted(maps.Keys(s.Properties)), func(name string) apiviews.Field {
		return fieldOf(name, s.Properties[name], slices.Contains(s.Required, name))
	})
}

func fieldOf(name string, s *huma.Schema, required bool) apiviews.Field {
	return apiviews.Field{
		Name: name, Type: typeOf(s), About: s.Description, Required: required,
		ReadOnly: s.ReadOnly, WriteOnly: s.WriteOnly,
		Choices: postgres.Map(cmp.Or(s.Items, s).Enum, func(v any) string { return fmt.Sprint(v) }),
	}
}
