package postgres

import (
	"context"
	"math"
	"strings"
)

// Count counts the whole list, or in a large table up to Many.
func (l *List) Count(ctx context.Context, on Handle) (int64, error) {
	most, err := l.countLimit(ctx, on)
	if err != nil {
		return 0, err
	}
	return l.countUpTo(ctx, on, most)
}

func (l *List) countLimit(ctx context.Context, on Handle) (most int64, _ error) {
	table, _, _ := strings.Cut(l.From, " ")
	err := on.QueryRow(ctx, "SELECT coalesce(count_limit($1), $2)", table, math.MaxInt32).Scan(&most)
	return most, err
}

func (l *List) countedInOrder() bool { return l.Uneven || l.Sieve != nil }

// Gather finds the list's rows in no order. If there are at most so many, it keeps them in place
// of the conditions, so that a costly search is made once. The list must have no Sieve.
func (l *List) Gather(ctx context.Context, on Handle, most int64) (few bool, _ error) {
	l.Args["most"] = most + 1
	ids, err := l.query(ctx, on, "SELECT "+l.ID+l.matching()+" LIMIT @most")
	if l.least, l.gathered = int64(len(ids)), int64(len(ids)) <= most; l.gathered {
		l.conditions, l.Args["gathered"] = []string{l.ID + " = ANY(@gathered)"}, ids
	}
	return l.gathered, err
}

func (l *List) countUpTo(ctx context.Context, on Handle, most int64) (int64, error) {
	if l.gathered || l.least >= most {
		return min(l.least, most), nil
	}
	if l.countedInOrder() {
		ids, err := l.IDs(ctx, on, 0, most)
		return int64(len(ids)), err
	}
	l.Args["most"] = most
	return One(l.query(ctx, on, "SELECT count(*) FROM (SELECT"+l.matching()+" LIMIT @most) found"))
}

// Counter gives the total of a list.
type Counter func(context.Context, Handle) (int64, error)

// PageOf loads the page after the row with that ID. It asks count, which is mostly l.Count,
// unless finding the page has told the total.
func PageOf[T any](
	ctx context.Context, on Handle, l *List, after int64, count Counter,
	load func(context.Context, []int64) ([]T, error),
) (page Page[T], err error) {
	most := int64(PageLimit)
	if after == 0 && l.countedInOrder() {
		if most, err = l.countLimit(ctx, on); err != nil {
			return page, err
		}
	}
	// A search would else be made once for the page and once for the count.
	if l.searched && l.least == 0 && !l.gathered && !l.countedInOrder() {
		if _, err := l.Gather(ctx, on, CountedUpTo); err != nil {
			return page, err
		}
	}
	ids, err := l.IDs(ctx, on, after, most)
	total := int64(len(ids))
	if err == nil && total > 0 && (after != 0 || total == PageLimit) {
		total, err = count(ctx, on)
	}
	if err != nil {
		return page, err
	}
	return LoadPage(ctx, Map(ids, func(id int64) listed { return listed{id, total} }), load)
}
