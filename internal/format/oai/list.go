package oai

import (
	"context"
	"strconv"
)

const (
	itemsPerPage = 200
	noRecords    = "There are no such records."
)

// listItems answers ListIdentifiers and ListRecords.
func (r Repository) listItems(ctx context.Context, doc *document, req request) error {
	at, err := req.resume()
	if err != nil {
		return err
	}
	syntax, err := at.first.syntax()
	if err != nil {
		return at.blame(err)
	}
	items, err := r.itemsAt(ctx, at)
	if err != nil {
		return err
	}
	if len(items) == 0 {
		return r.whyEmpty(ctx, req)
	}
	page, more := cutPage(items, itemsPerPage)
	if more && at.atStart() {
		if at.size, err = r.Count(ctx, req.query()); err != nil {
			return err
		}
	}
	for _, item := range page {
		if req.verb == listRecords {
			r.writeRecord(doc, item, syntax)
		} else {
			r.writeHeader(doc, item)
		}
	}
	at.endPage(doc, len(page), decimal(page[len(page)-1].Position), more)
	return nil
}

// itemsAt reads a page and one more item, which tells whether the page is the last.
func (r Repository) itemsAt(ctx context.Context, at bookmark) ([]Item, error) {
	q := at.first.query()
	q.Limit = itemsPerPage + 1
	if at.atStart() {
		if err := r.Settle(ctx); err != nil {
			return nil, err
		}
		return r.List(ctx, q)
	}
	after, err := strconv.ParseInt(at.after, 10, 64)
	if err != nil || after <= 0 {
		return nil, errToken()
	}
	q.After = after
	return r.List(ctx, q)
}

// whyEmpty also ends a list whose last items have left it since the page before. The schema
// allows no empty page, and badResumptionToken would make the harvester start again.
func (r Repository) whyEmpty(ctx context.Context, req request) error {
	if req.args.Has(argSet) {
		if _, err := r.allSets(ctx); err != nil {
			return err
		}
	}
	return refuse(noRecordsMatch, noRecords)
}

func cutPage[T any](list []T, size int) (page []T, more bool) {
	return list[:min(len(list), size)], len(list) > size
}
