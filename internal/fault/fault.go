// Package fault holds the kinds of error that every desk returns, so that the
// pages and the commands can answer each kind in one way.
package fault

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The kinds of error that need no further detail.
var (
	ErrNotFound  = errors.New("not found")
	ErrBusy      = errors.New("held up by a long change, such as an import")
	ErrForbidden = errors.New("not allowed for your roles")
	ErrConflict  = errors.New("changed by someone else")
	// ErrInUse is for what cannot be deleted, since a harvest needs it.
	ErrInUse     = errors.New("in use by a harvest")
	ErrBlocked   = errors.New("closed by a takedown")
	ErrThrottled = errors.New("too many attempts")
)

// Problem says what is wrong with one value. Code names a translated text,
// and Args fill it in.
type Problem struct {
	Code string
	Args []any
}

// UnmarshalJSON gives whole numbers back as such, for the verb %d.
func (p *Problem) UnmarshalJSON(data []byte) error {
	type plain Problem
	err := json.Unmarshal(data, (*plain)(p))
	for i, arg := range p.Args {
		if number, is := arg.(float64); is {
			p.Args[i] = int(number)
		}
	}
	return err
}

// Invalid is bad input: a problem for each field, by the field's name in a
// form. A problem of the input as a whole has the name Whole.
type Invalid map[string]Problem

// Whole is the field name of a problem that belongs to no single field.
const Whole = ""

// Field is bad input with one problem.
func Field(name, code string, args ...any) Invalid {
	return Invalid{name: {Code: code, Args: args}}
}

// Add records a problem, unless the field has one already.
func (v Invalid) Add(name, code string, args ...any) {
	if _, has := v[name]; !has {
		v[name] = Problem{Code: code, Args: args}
	}
}

// Rename moves a field's problem, if it has one, to another name.
func (v Invalid) Rename(from, to string) {
	if problem, has := v[from]; has {
		delete(v, from)
		v[to] = problem
	}
}

// Err is nil when there is no problem.
func (v Invalid) Err() error {
	if len(v) == 0 {
		return nil
	}
	return v
}

// Fields lists the fields that have a problem, in order of name.
func (v Invalid) Fields() []string { return slices.Sorted(maps.Keys(v)) }

func (v Invalid) Error() string {
	var parts []string
	for _, name := range v.Fields() {
		parts = append(parts, strings.TrimSpace(name+" "+v[name].Code))
	}
	return "invalid: " + strings.Join(parts, ", ")
}

// Wrap says what was being done when *err happened. It is meant for defer.
func Wrap(err *error, format string, args ...any) {
	if *err != nil {
		*err = fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), *err)
	}
}
