package oai

import (
	"context"
	"time"
)

func (r Repository) identify(ctx context.Context, doc *document) error {
	earliest, err := r.Earliest(ctx)
	if err != nil {
		return err
	}
	if earliest.IsZero() { // The date is a promise that no item will ever be older.
		earliest = time.Unix(0, 0)
	}
	doc.element("repositoryName", r.Name)
	doc.element("baseURL", r.BaseURL)
	doc.element("protocolVersion", "2.0")
	doc.element("adminEmail", r.AdminEmail)
	doc.element("earliestDatestamp", datestamp(earliest))
	doc.element("deletedRecord", "persistent")
	doc.element("granularity", "YYYY-MM-DDThh:mm:ssZ")
	if ValidNamespace(r.Namespace) {
		r.describeIdentifiers(doc)
	}
	return nil
}

func (r Repository) describeIdentifiers(doc *document) {
	const name = "oai-identifier"
	doc.open("description")
	doc.open(name, schema(protocolURL+name, protocolURL+name+".xsd")...)
	doc.element("scheme", "oai")
	doc.element("repositoryIdentifier", r.Namespace)
	doc.element("delimiter", ":")
	doc.element("sampleIdentifier", r.identifier("resource/1"))
	doc.close(name)
	doc.close("description")
}
