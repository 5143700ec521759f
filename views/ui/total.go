package ui

import (
	"context"
	"strings"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/views/texts"
)

// Amount writes a list's total. One at which the counting stopped is "500+".
func Amount(ctx context.Context, total int64) string {
	if total == postgres.Many {
		return texts.In(ctx).Number(postgres.CountedUpTo) + "+"
	}
	return texts.In(ctx).Number(total)
}

// WithAmount is the text of a key that takes a list's total.
func WithAmount(ctx context.Context, key string, total int64) string {
	l := texts.In(ctx)
	return strings.Replace(l.T(key, total), l.Number(total), Amount(ctx, total), 1)
}

// Rest says how many more a list has than are shown.
func Rest(ctx context.Context, total, shown int64) string {
	if total == postgres.Many {
		return texts.T(ctx, "list.hundreds_more")
	}
	return texts.T(ctx, "list.more", total-shown)
}
