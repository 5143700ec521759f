package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
)

// op describes an operation. Every one needs a permission.
type op struct {
	// route is a method and a path, which is under Prefix unless it is WASAPI's.
	route   string
	needs   accounts.Permission
	summary string
	// status is that of success, if it is not the usual one.
	status int
	// takes and gives are the media types of bodies that are not JSON.
	takes, gives string
}

func on(route string, needs accounts.Permission, summary string) op {
	return op{route: route, needs: needs, summary: summary}
}

func (o op) answering(status int) op {
	o.status = status
	return o
}

// add registers an operation.
func add[In, Out any](a *api, o op, h func(context.Context, accounts.User, *In) (*Out, error)) {
	huma.Register(a.huma, a.describe(o), func(ctx context.Context, in *In) (*Out, error) {
		x := exchangeOf(ctx)
		if err := tidy(reflect.ValueOf(in)); err != nil {
			return nil, x.problem(err)
		}
		out, err := h(ctx, x.User(), in)
		if err != nil {
			return nil, x.problem(err)
		}
		return out, nil
	})
}

func (a *api) describe(o op) huma.Operation {
	method, address, _ := strings.Cut(o.route, " ")
	words := strings.FieldsFunc(strings.ToLower(o.route), func(r rune) bool {
		return r < 'a' || r > 'z'
	})
	if !strings.HasPrefix(address, wasapiPrefix) {
		address = Prefix + address
	}
	problem := a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Problem](), true, "")
	described := huma.Operation{
		Method: method, Path: address, OperationID: strings.Join(words, "-"),
		Summary: o.summary, Tags: []string{a.tag}, DefaultStatus: o.status,
		MaxBodyBytes: web.MaxFormBytes, BodyReadTimeout: time.Minute,
		Extensions:  map[string]any{rolesKey: o.needs.Roles()},
		Middlewares: huma.Middlewares{a.admit(o.needs)},
		Responses: map[string]*huma.Response{"default": {
			Description: "A problem", Content: map[string]*huma.MediaType{problemType: {Schema: problem}},
		}},
	}
	if o.takes != "" {
		described.RequestBody = &huma.RequestBody{Content: opaque(o.takes)}
	}
	if o.gives != "" {
		described.Responses["200"] = &huma.Response{Description: "OK", Content: opaque(o.gives)}
	}
	return described
}

const (
	rolesKey   = "x-roles"
	binaryType = "application/octet-stream"
)

func opaque(mediaType string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{
		mediaType: {Schema: &huma.Schema{Type: "string", Format: "binary"}},
	}
}

// reply is an answer in JSON.
type reply[J any] struct{ Body J }

// ask registers an operation that answers in JSON.
func ask[In, J any](a *api, o op, h func(context.Context, accounts.User, *In) (J, error)) {
	add(a, o, func(ctx context.Context, by accounts.User, in *In) (*reply[J], error) {
		body, err := h(ctx, by, in)
		return &reply[J]{body}, err
	})
}

// order registers an operation that has nothing to say.
func order[In any](a *api, o op, h func(context.Context, accounts.User, *In) error) {
	add(a, o, func(ctx context.Context, by accounts.User, in *In) (*none, error) {
		return nil, h(ctx, by, in)
	})
}

// chore registers an order that the workers carry out.
func (a *api) chore(o op, start func(context.Context, accounts.User) error) {
	order(a, o.answering(http.StatusAccepted), func(
		ctx context.Context, by accounts.User, _ *none,
	) error {
		return start(ctx, by)
	})
}

// send registers an operation that writes its own answer, of that media type.
func send[In any](a *api, o op, mediaType string, h func(web.Context, *In) error) {
	o.gives = mediaType
	add(a, o, func(ctx context.Context, _ accounts.User, in *In) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(huma.Context) {
			x := exchangeOf(ctx)
			if err := h(x.Context, in); err != nil {
				x.failure = x.refuse(err)
			}
		}}, nil
	})
}

// The inputs that many operations share. Huma looks only into exported ones.
type (
	none struct{}
	// One names an object.
	One struct {
		ID int64 `path:"id" minimum:"1"`
	}
	// Part names something that belongs to an object.
	Part struct {
		One
		Part int64 `path:"part" minimum:"1"`
	}
	// Search finds things by their words.
	Search struct {
		Query string `query:"q" maxLength:"1000" doc:"Words, or part of an address."`
	}
	posted[B any] struct{ Body B }
)

// tidy trims every text of an input as a form's are trimmed.
func tidy(v reflect.Value) (err error) {
	switch v.Kind() {
	case reflect.Pointer:
		return tidy(v.Elem())
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			err = tidy(v.Field(i))
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && err == nil && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			err = tidy(v.Index(i))
		}
	case reflect.String:
		if !utf8.ValidString(v.String()) || strings.ContainsRune(v.String(), 0) {
			return fault.Field(fault.Whole, "unprintable")
		}
		if v.CanSet() {
			v.SetString(strings.ReplaceAll(strings.TrimSpace(v.String()), "\r\n", "\n"))
		}
	}
	return err
}
