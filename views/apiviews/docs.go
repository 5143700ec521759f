// Package apiviews is the page that describes the API.
package apiviews

import (
	"context"
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// Docs is the whole API.
type Docs struct {
	Address  string
	Chapters []Chapter
	Types    []Object
}

// Chapter is the operations of one desk.
type Chapter struct {
	Name       string
	Operations []Operation
}

// Operation is one method on one path.
type Operation struct {
	Method, Path, Summary, Status string
	Roles                         []accounts.Role
	Parameters                    []Field
	Takes, Gives                  Type
}

// Object is a type with fields.
type Object struct {
	Name   string
	Fields []Field
}

// Field is a field or a parameter.
type Field struct {
	Name, About                   string
	Type                          Type
	Choices                       []string
	Required, ReadOnly, WriteOnly bool
}

// Type is a name, which is Linked if it is an Object's.
type Type struct {
	Name               string
	Linked, List, Page bool
}

func tone(method string) ui.Tone {
	switch method {
	case http.MethodGet:
		return ui.Info
	case http.MethodDelete:
		return ui.Bad
	}
	return ui.Good
}

func roleNames(ctx context.Context, roles []accounts.Role) string {
	if len(roles) == len(accounts.Roles()) {
		return texts.T(ctx, "api.every_role")
	}
	names := postgres.Map(roles, func(r accounts.Role) string { return texts.Of(ctx, "role", r) })
	return strings.Join(names, ", ")
}
