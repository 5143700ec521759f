package api

import (
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Scope is a set of addresses.
type Scope struct {
	URL  string           `json:"url"`
	Kind weburl.ScopeKind `json:"kind,omitempty" enum:"page,prefix,host,domain"`
}

func scopeOf(s weburl.Scope) Scope { return Scope{s.URL.String(), s.Kind} }

// Stamp says who did something, and when.
type Stamp struct {
	By string    `json:"by" readOnly:"true"`
	At time.Time `json:"at" readOnly:"true"`
}

func stampOf(by audit.Actor, at time.Time) Stamp { return Stamp{by.Name, at} }

// Change is one field before and after.
type Change struct {
	Field string `json:"field"`
	From  string `json:"from"`
	To    string `json:"to"`
}

func changesOf(changes []audit.Change) []Change {
	return postgres.Map(changes, func(c audit.Change) Change { return Change(c) })
}

// Reason justifies a step.
type Reason struct {
	Reason string `json:"reason" required:"true"`
}

// Merger names the object that is kept.
type Merger struct {
	Into int64 `json:"into" required:"true"`
}

// some gives [] for nil, which JSON would write as null.
func some[T any](items []T) []T { return append([]T{}, items...) }

func strs[S ~string](items []S) []string {
	return postgres.Map(items, func(s S) string { return string(s) })
}

// Desks read what people type, so lists and numbers go to them as text.

func joined(items []string) string { return strings.Join(items, "\n") }

func split(text, separators string) []string {
	return postgres.Map(strings.FieldsFunc(text, func(r rune) bool {
		return strings.ContainsRune(separators, r)
	}), strings.TrimSpace)
}

func typed[N int64 | float64](number *N) string {
	if number == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*number), 'f', -1, 64)
}

func numberOf[N int64 | float64](text string) *N {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil
	}
	return new(N(number))
}

func typedAll(numbers []int64) string {
	return strings.Join(postgres.Map(numbers, func(n int64) string { return typed(&n) }), ", ")
}
