// Package api is the JSON API and WASAPI, on the staff site. An operation calls the
// same desk function as its page does. The types here are a promise to other programs,
// which is why none of them is a desk's own.
package api

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/waadmin/waadmin/internal/web"
)

// Prefix starts the path of every operation but those of WASAPI.
const Prefix = "/api/v1"

type api struct {
	web.Config
	huma huma.API
	mux  *http.ServeMux
	// tag is the chapter to which operations are being added.
	tag string
	// operations are in the order in which they were added, which the document does not keep.
	operations []*huma.Operation
}

// New gives the handler of all under /api and /wasapi. It is built at the first request.
func New(config web.Config) web.Handler {
	built := sync.OnceValue(func() *api { return build(config) })
	return func(c web.Context) error { return built().serve(c) }
}

func build(config web.Config) *api {
	a := &api{Config: config, mux: http.NewServeMux()}
	described := description()
	described.OnAddOperation = []huma.AddOpFunc{func(_ *huma.OpenAPI, o *huma.Operation) {
		a.operations = append(a.operations, o)
	}}
	a.huma = humago.New(a.mux, described)
	a.chapter("Selection", a.resourceOperations, a.ratingOperations, a.inboxOperations,
		a.viewOperations, a.collectionOperations)
	a.chapter("Contracts", a.publisherOperations, a.contactOperations, a.contractOperations,
		a.negotiationOperations, a.templateOperations, a.letterOperations, a.seederOperations)
	a.chapter("Access", a.accessOperations)
	a.chapter("Catalogue", a.recordOperations, a.catalogueOperations, a.libraryOperations)
	a.chapter("Harvests", a.harvestOperations, a.scheduleOperations, a.runOperations,
		a.presetOperations, a.browsingOperations)
	a.chapter("Quality", a.resultOperations, a.reviewOperations, a.problemOperations)
	a.chapter("Archive", a.fileOperations, a.captureOperations)
	a.chapter("Imports", a.importOperations)
	a.chapter("Administration", a.userOperations, a.settingsOperations, a.historyOperations,
		a.jobOperations)
	a.chapter("WASAPI", a.wasapiOperations)
	// The page comes first: it shows a type once, and marks what a request must have.
	a.mux.HandleFunc("GET "+Prefix+"/docs", a.docsPage())
	a.markRequired()
	return a
}

func description() huma.Config {
	config := huma.DefaultConfig("waadmin", "1")
	config.OpenAPIPath = Prefix + "/openapi"
	// Huma's own docs page loads from a CDN, and its hook adds a field to every reply.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	// The desks say what is missing, in the caller's language.
	config.FieldsOptionalByDefault = true
	// A mistyped filter must not pass for none.
	config.RejectUnknownQueryParameters = true
	config.Info.Description = "All that the desks of a web archive do."
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token": {Type: "http", Scheme: "bearer"},
	}
	config.Security = []map[string][]string{{"token": {}}}
	return config
}

func (a *api) chapter(name string, adders ...func()) {
	a.tag = name
	a.huma.OpenAPI().Tags = append(a.huma.OpenAPI().Tags, &huma.Tag{Name: name})
	for _, add := range adders {
		add()
	}
}

// exchange is a request on its way through huma.
type exchange struct {
	web.Context
	// failure is kept for the log.
	failure error
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func (a *api) serve(c web.Context) error {
	x := &exchange{Context: c}
	c.SetRequest(c.Request().WithContext(context.WithValue(c.Ctx(), exchangeKey{}, x)))
	_, pattern := a.mux.Handler(c.Request())
	if pattern == "" {
		return x.refuse(a.unknown(c))
	}
	_, route, _ := strings.Cut(pattern, " ")
	c.SetPath(route)
	a.mux.ServeHTTP(c.Response(), c.Request())
	return x.failure
}

func (a *api) unknown(c web.Context) error {
	var allowed []string
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		probe := &http.Request{Method: method, URL: c.Request().URL}
		if _, pattern := a.mux.Handler(probe); pattern != "" {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return refusal(http.StatusNotFound, "not_found", "see "+Prefix+"/docs for the operations")
	}
	c.Response().Header().Set("Allow", strings.Join(allowed, ", "))
	return refusal(http.StatusMethodNotAllowed, "method", "use "+strings.Join(allowed, " or "))
}
