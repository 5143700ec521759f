package postgres

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Many is the count at which a list of a large table stops counting. It stands for any number
// above CountedUpTo. The function count_limit in the database has it too.
const (
	CountedUpTo = 500
	Many        = CountedUpTo + 1
)

// Args are values for the names, such as @today, in a List's SQL.
type Args = pgx.NamedArgs

// List selects and orders the IDs of a large table. Its statement holds only the conditions that
// apply, since PostgreSQL makes no join of a subquery that stands behind an OR. All its SQL is
// the program's own text; what people typed goes into Args.
type List struct {
	// From starts with the table's name. ID is the column that is listed, and ends the order.
	From, ID string
	// Order is what to sort by before the ID.
	Order      []string
	Descending bool
	Args       Args
	// Uneven says that the rows may lie far into the table, but early in the list's order. They are
	// then counted in that order.
	Uneven bool
	// Sieve keeps those of some rows that SQL cannot tell, in their order. It may be nil.
	Sieve func(ctx context.Context, ids []int64) ([]int64, error)

	conditions []string
	// searched says that Like has been given words.
	searched bool
	// least is how many rows Gather has found, and gathered says that there are no others.
	least    int64
	gathered bool
}

// Where adds a condition, if it applies.
func (l *List) Where(applies bool, condition string) {
	if applies {
		l.conditions = append(l.conditions, "("+condition+")")
	}
}

// Like is the condition that a column matches all patterns. LIKE ALL could use no index.
func (l *List) Like(column string, patterns []string) string {
	parts := []string{"true"}
	for _, pattern := range patterns {
		name := fmt.Sprint("pattern", len(l.Args))
		l.Args[name] = pattern
		parts, l.searched = append(parts, column+" LIKE @"+name), true
	}
	return strings.Join(parts, " AND ")
}

// IDs gives at most so many, after the row with that ID.
func (l *List) IDs(ctx context.Context, on Handle, after, most int64) (kept []int64, _ error) {
	if l.Sieve == nil {
		return l.rows(ctx, on, after, most)
	}
	const largest = 5000
	for batch := min(most+most/4, largest); ; batch = min(2*batch, largest) {
		ids, err := l.rows(ctx, on, after, batch)
		if err != nil || len(ids) == 0 {
			return kept, err
		}
		last := int64(len(ids)) < batch
		after = ids[len(ids)-1]
		if ids, err = l.Sieve(ctx, ids); err != nil {
			return nil, err
		}
		if kept = append(kept, ids...); last || int64(len(kept)) >= most {
			return kept[:min(int64(len(kept)), most)], nil
		}
	}
}

func (l *List) rows(ctx context.Context, on Handle, after, most int64) ([]int64, error) {
	beyond, direction := ">", ""
	if l.Descending {
		beyond, direction = "<", " DESC"
	}
	columns := slices.Concat(l.Order, []string{l.ID})
	place, from := strings.Join(columns, ", "), "@after"
	if len(l.Order) > 0 {
		from = fmt.Sprintf("(SELECT %s FROM %s WHERE %s = @after)", place, l.From, l.ID)
	}
	sql := "SELECT " + l.ID + l.matching()
	if after != 0 {
		sql += fmt.Sprintf(" AND (%s) %s %s", place, beyond, from)
	}
	sql += " ORDER BY " + strings.Join(columns, direction+", ") + direction + " LIMIT @most"
	l.Args["after"], l.Args["most"] = after, most
	return l.query(ctx, on, sql)
}

func (l *List) matching() string {
	return " FROM " + l.From + " WHERE " + cmp.Or(strings.Join(l.conditions, " AND "), "true")
}

func (l *List) query(ctx context.Context, on Handle, sql string) ([]int64, error) {
	rows, err := Replan(on).Query(ctx, sql, l.Args)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}
