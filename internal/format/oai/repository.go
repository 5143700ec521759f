// Package oai speaks OAI-PMH 2.0, the protocol by which library systems harvest
// records. It knows neither HTTP nor a database, and keeps nothing between requests.
package oai

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

// Item is a record that is published, or once was.
type Item struct {
	// Position orders lists. It is positive and unique, and should never change.
	Position int64
	// ID is such as "resource/12".
	ID    string
	Stamp time.Time
	// Sets holds the Spec of each set that the item is in.
	Sets []string
	// Deleted leaves only the header: Record is not read.
	Deleted bool
	Record  metadata.Record
}

// Set is a group of items. Its Spec is one or more of SetPart's, joined by colons.
type Set struct{ Spec, Name string }

// Query selects items, deleted ones too. A zero field does not narrow it.
type Query struct {
	// From is the first Stamp that matches, and Before the first that no longer does.
	From, Before time.Time
	// Set takes in the sets below it: "subject" matches an item of "subject:art".
	Set string
	// After is the Position of the last item that was already sent.
	After int64
	Limit int
}

// Repository is what one request is answered from.
type Repository struct {
	Name, BaseURL, AdminEmail string
	// Namespace makes an item's identifier "oai:" + Namespace + ":" + ID. See ValidNamespace.
	Namespace string
	Agency    metadata.Agency
	// Now is the date of the response.
	Now time.Time

	// Settle brings stamps up to date, before one item or the first page of a list is read.
	Settle func(context.Context) error
	// Earliest is the lowest Stamp, or zero if there are no items.
	Earliest func(context.Context) (time.Time, error)
	// Sets lists the sets in any order. There may be none.
	Sets func(context.Context) ([]Set, error)
	// Item finds an item by its ID, which is as the harvester sent it.
	Item func(ctx context.Context, id string) (Item, bool, error)
	// List gives the matching items in order of Position.
	List func(context.Context, Query) ([]Item, error)
	// Count is asked once for a list of several pages, with neither After nor Limit.
	Count func(context.Context, Query) (int64, error)
}

// Answer gives the XML reply to a URL-encoded query or POST body. A request that the
// protocol refuses gets a reply too: the error is a failure of one of r's functions.
func (r Repository) Answer(ctx context.Context, rawQuery string) ([]byte, error) {
	var doc document
	req, err := parseRequest(rawQuery)
	if err == nil {
		doc.begin(r, req)
		doc.open(req.verb)
		err = r.serve(ctx, &doc, req)
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		return r.explain(req, refused), nil
	}
	if err != nil {
		return nil, fmt.Errorf("answer %s: %w", req.verb, err)
	}
	doc.close(req.verb)
	doc.end()
	return doc, nil
}

func (r Repository) serve(ctx context.Context, doc *document, req request) error {
	switch req.verb {
	case identify:
		return r.identify(ctx, doc)
	case listMetadataFormats:
		return r.listFormats(ctx, doc, req)
	case listSets:
		return r.listSets(ctx, doc, req)
	case getRecord:
		return r.getRecord(ctx, doc, req)
	}
	return r.listItems(ctx, doc, req)
}
