package oai

import (
	"context"

	"github.com/waadmin/waadmin/internal/format/metadata"
)

const dublinCore = "oai_dc"

type format struct {
	prefix string
	syntax metadata.Syntax
}

func formats() []format {
	return []format{
		{dublinCore, metadata.DC},
		{"marcxml", metadata.MARCXML},
		{"marc21", metadata.MARCXML}, // Library systems know it by either prefix.
		{"mods", metadata.MODS},
	}
}

func (req request) syntax() (metadata.Syntax, error) {
	for _, f := range formats() {
		if f.prefix == req.args.Get(argPrefix) {
			return f.syntax, nil
		}
	}
	return "", refuse(cannotDisseminateFormat, "ListMetadataFormats names the formats on offer.")
}

func (r Repository) listFormats(ctx context.Context, doc *document, req request) error {
	if req.args.Has(argIdentifier) {
		item, err := r.find(ctx, req.args.Get(argIdentifier))
		if err != nil {
			return err
		}
		if item.Deleted {
			return refuse(noMetadataFormats, "The item has been deleted.")
		}
	}
	for _, f := range formats() {
		namespace, location := f.syntax.Schema()
		doc.open("metadataFormat")
		doc.element("metadataPrefix", f.prefix)
		doc.element("schema", location)
		doc.element("metadataNamespace", namespace)
		doc.close("metadataFormat")
	}
	return nil
}
