package postgres

import (
	"context"
	"slices"
)

// PageSize is the number of rows on a page of a list.
const PageSize = 50

// PageLimit is what a paged query asks for: one more row tells whether
// another page follows.
const PageLimit = PageSize + 1

// Page is a part of a list that is paged by key.
type Page[T any] struct {
	Items []T
	// Next is the ID after which the next page starts, or 0 on the last page.
	Next int64
	// Total counts the whole list. Where it is Many, there may be more.
	Total int64
}

type listed = struct{ ID, Total int64 }

// LoadPage turns the rows of a list query, limited to PageLimit, into a page.
// Such a query only selects and orders; load fetches the objects in that order.
func LoadPage[Row ~listed, T any](
	ctx context.Context, rows []Row, load func(context.Context, []int64) ([]T, error),
) (page Page[T], err error) {
	if len(rows) == 0 {
		return page, nil
	}
	ids := Map(rows, func(row Row) int64 { return listed(row).ID })
	if len(ids) > PageSize {
		ids, page.Next = ids[:PageSize], ids[PageSize-1]
	}
	page.Total = listed(rows[0]).Total
	page.Items, err = load(ctx, ids)
	return page, err
}

// Map turns each row of a query into a desk's own type.
func Map[Row, T any](rows []Row, convert func(Row) T) []T {
	items := make([]T, len(rows))
	for i, row := range rows {
		items[i] = convert(row)
	}
	return items
}

// TryMap is Map for a conversion that can fail.
func TryMap[Row, T any](rows []Row, convert func(Row) (T, error)) (items []T, err error) {
	items = make([]T, len(rows))
	for i, row := range rows {
		if items[i], err = convert(row); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// Each loads objects by ID, a batch at a time, and calls visit for each.
func Each[T any](
	ctx context.Context, ids []int64,
	load func(context.Context, []int64) ([]T, error), visit func(T) error,
) error {
	return EachBatch(ctx, ids, load, func(items []T) error {
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		return nil
	})
}

// EachBatch is Each for a visit that takes the whole batch.
func EachBatch[Key, T any](
	ctx context.Context, keys []Key,
	load func(context.Context, []Key) ([]T, error), visit func([]T) error,
) error {
	for batch := range slices.Chunk(keys, 1000) {
		items, err := load(ctx, batch)
		if err != nil {
			return err
		}
		if err := visit(items); err != nil {
			return err
		}
	}
	return nil
}

// Index gives each item under its key.
func Index[Key comparable, T any](items []T, key func(T) Key) map[Key]T {
	index := make(map[Key]T, len(items))
	for _, item := range items {
		index[key(item)] = item
	}
	return index
}
