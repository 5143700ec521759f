package oai

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

func (r Repository) getRecord(ctx context.Context, doc *document, req request) error {
	syntax, err := req.syntax()
	if err != nil {
		return err
	}
	item, err := r.find(ctx, req.args.Get(argIdentifier))
	if err != nil {
		return err
	}
	r.writeRecord(doc, item, syntax)
	return nil
}

func (r Repository) identifier(id string) string { return "oai:" + r.Namespace + ":" + id }

func (r Repository) find(ctx context.Context, identifier string) (Item, error) {
	unknown := refuse(idDoesNotExist, "No item has this identifier.")
	id, ours := strings.CutPrefix(identifier, r.identifier(""))
	if !ours {
		return Item{}, unknown
	}
	if err := r.Settle(ctx); err != nil {
		return Item{}, err
	}
	item, found, err := r.Item(ctx, id)
	if err == nil && !found {
		return Item{}, unknown
	}
	return item, err
}

func (r Repository) writeRecord(doc *document, item Item, syntax metadata.Syntax) {
	doc.open("record")
	r.writeHeader(doc, item)
	if !item.Deleted {
		doc.open("metadata")
		*doc = syntax.Append(*doc, item.Record, r.Agency)
		doc.close("metadata")
	}
	doc.close("record")
}

func (r Repository) writeHeader(doc *document, item Item) {
	if item.Deleted {
		doc.open("header", "status", "deleted")
	} else {
		doc.open("header")
	}
	doc.element("identifier", r.identifier(item.ID))
	doc.element("datestamp", datestamp(item.Stamp))
	for _, spec := range item.Sets {
		doc.element("setSpec", spec)
	}
	doc.close("header")
}
