package api

import (
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
)

// inputSuffix ends the name of a reply's type where a request takes it.
const inputSuffix = "Input"

// markRequired has the document say which fields a reply always has. A request may leave most of
// those out, so a type that goes both ways gets a twin for requests, by which huma checks them.
func (a *api) markRequired() {
	s := schemas{Registry: a.huma.OpenAPI().Components.Schemas, replies: map[string]bool{}}
	for _, o := range a.operations {
		for _, response := range o.Responses {
			for _, body := range response.Content {
				s.noteReplies(body.Schema)
			}
		}
	}
	for _, o := range a.operations {
		if o.RequestBody != nil {
			for _, body := range o.RequestBody.Content {
				*body.Schema = *s.forRequests(body.Schema) // Huma holds this pointer.
			}
		}
	}
	for ref := range s.replies {
		s.SchemaFromRef(ref).Required = alwaysWritten(s.TypeFromRef(ref))
	}
}

// schemas are the document's named types.
type schemas struct {
	huma.Registry
	// replies has the reference of each one that is a reply, or a part of one.
	replies map[string]bool
}

func (s schemas) noteReplies(schema *huma.Schema) {
	switch {
	case schema.Items != nil:
		s.noteReplies(schema.Items)
	case schema.Ref != "" && !s.replies[schema.Ref]:
		s.replies[schema.Ref] = true
		for _, field := range s.SchemaFromRef(schema.Ref).Properties {
			s.noteReplies(field)
		}
	}
}

// forRequests gives a copy of a schema that refers, at any depth, to twins and not to replies.
func (s schemas) forRequests(schema *huma.Schema) *huma.Schema {
	out := *schema
	if schema.Items != nil {
		out.Items = s.forRequests(schema.Items)
	}
	out.Properties = maps.Clone(schema.Properties)
	for name, field := range schema.Properties {
		out.Properties[name] = s.forRequests(field)
	}
	if schema.Ref != "" {
		if s.replies[schema.Ref] {
			out.Ref += inputSuffix
		}
		s.Map()[path.Base(out.Ref)] = s.forRequests(s.SchemaFromRef(schema.Ref))
	}
	return &out
}

// alwaysWritten names the fields that are written even when they are empty.
func alwaysWritten(t reflect.Type) []string {
	// Neither can fail for a type that huma has made an object of.
	text, _ := json.Marshal(reflect.Zero(t).Interface())
	var fields map[string]any
	_ = json.Unmarshal(text, &fields)
	return slices.Sorted(maps.Keys(fields))
}
