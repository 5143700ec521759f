package api

import (
	"strconv"

	"github.com/waadmin/waadmin/internal/postgres"
)

// Page is a part of a list.
type Page[J any] struct {
	Items []J    `json:"items"`
	Next  string `json:"next,omitempty" doc:"Send it as after to get the next page. The last page has none."`
	Total int64  `json:"total,omitempty" doc:"How many there are in all. It may be left out above 500."`
}

// Paged asks for a page of a list.
type Paged struct {
	After string `query:"after" pattern:"^[0-9]{0,18}$" doc:"The next of the page before."`
}

func (p Paged) after() int64 {
	id, _ := strconv.ParseInt(p.After, 10, 64) // The pattern lets nothing else in.
	return id
}

// PagedIn asks for a page of a list that belongs to an object.
type PagedIn struct {
	One
	Paged
}

// pageOf gives a desk's page in the API's types.
func pageOf[T, J any](page postgres.Page[T], show func(T) J) Page[J] {
	return around(page, postgres.Map(page.Items, show))
}

func around[T, J any](page postgres.Page[T], items []J) Page[J] {
	out := Page[J]{Items: items}
	if page.Total != postgres.Many {
		out.Total = page.Total
	}
	if page.Next != 0 {
		out.Next = strconv.FormatInt(page.Next, 10)
	}
	return out
}

// wholeOf gives a list that is short by nature as one page.
func wholeOf[T, J any](all []T, show func(T) J) Page[J] {
	return pageOf(whole(all), show)
}

func whole[T any](all []T) postgres.Page[T] {
	return postgres.Page[T]{Items: all, Total: int64(len(all))}
}

// Bookmarked is PagedIn for a list whose items have no IDs.
type Bookmarked struct {
	One
	After string `query:"after" doc:"The next of the page before."`
}
