package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-playground/form/v4"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// MaxFormBytes is the most that a form without a file may have.
const MaxFormBytes = 4 << 20

// MaxFormRows is the most rows that a form may repeat.
const MaxFormRows = 1100

var fieldName = regexp.MustCompile(`^[\w-]+(\[\w+\](\.\w+)?)?$`)

// FormOf is a form filled in from a struct.
func FormOf(in any) ui.Form {
	// Encoding fails only for types that no form has.
	values, _ := form.NewEncoder().Encode(in)
	return ui.Form{Values: values}
}

// ReadForm decodes the posted form into a struct, with spaces trimmed off all
// but passwords.
func ReadForm(c Context, into any) (ui.Form, error) {
	req := c.Request()
	req.Body = http.MaxBytesReader(c.Response(), req.Body, MaxFormBytes)
	if err := req.ParseForm(); err != nil {
		return ui.Form{}, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	trimmed := url.Values{}
	for name, values := range req.PostForm {
		// The decoder panics on a name with unmatched brackets.
		if !fieldName.MatchString(name) {
			return ui.Form{}, fmt.Errorf("%w: a field named %q", ErrMalformed, name)
		}
		for _, value := range values {
			if !strings.HasSuffix(name, "password") {
				value = strings.ReplaceAll(strings.TrimSpace(value), "\r\n", "\n")
			}
			trimmed.Add(name, value)
		}
	}
	return ui.Form{Values: req.PostForm}, decode(trimmed, into)
}

func decode(values url.Values, into any) error {
	decoder := form.NewDecoder()
	decoder.SetMaxArraySize(MaxFormRows)
	decoder.RegisterCustomTypeFunc(readNumber(strconv.Atoi), 0)
	decoder.RegisterCustomTypeFunc(readNumber(parseInt64), int64(0))
	decoder.RegisterCustomTypeFunc(readNumber(parseDecimal), 0.0)
	err := decoder.Decode(into, values)
	failures, _ := errors.AsType[form.DecodeErrors](err)
	problems := fault.Invalid{}
	for name, failure := range failures {
		if _, typed := errors.AsType[*strconv.NumError](failure); !typed {
			return fmt.Errorf("%w: %w", ErrMalformed, err)
		}
		problems.Add(name, "number")
	}
	if err != nil && len(failures) == 0 {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return problems.Err()
}

// readNumber takes "10 000" as people type it, and does not take nothing for 0.
func readNumber[N any](parse func(string) (N, error)) form.DecodeCustomTypeFunc {
	return func(values []string) (any, error) {
		return parse(strings.Join(strings.Fields(values[0]), ""))
	}
}

func parseInt64(text string) (int64, error) { return strconv.ParseInt(text, 10, 64) }

// Czech writes a decimal comma.
func parseDecimal(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

// Mark puts an error on its form, if it is one that the user can mend.
func Mark(c Context, f *ui.Form, err error) bool {
	problems, invalid := errors.AsType[fault.Invalid](err)
	switch {
	case invalid:
		f.Problems = problems
	case errors.Is(err, fault.ErrBusy):
		f.Problems = fault.Field(fault.Whole, "busy")
	case errors.Is(err, fault.ErrConflict):
		f.Conflict = true
	case errors.Is(err, fault.ErrThrottled):
		c.retryAfter(accounts.ThrottleWindow)
		f.Problems = fault.Field(fault.Whole, "throttled", int(accounts.ThrottleWindow.Minutes()))
	default:
		return false
	}
	c.Response().Status, _ = Describe(err)
	return true
}

// AsListProblem puts what is wrong inside a list of seeds on the file's field.
func AsListProblem(ctx context.Context, err error) error {
	l := texts.In(ctx)
	if bad, ok := errors.AsType[*harvests.BadSeed](err); ok {
		return fault.Field("file", "bad_seed", bad.Row, l.Problems(bad.Problems))
	}
	if bad, ok := errors.AsType[*sheet.Error](err); ok {
		return fault.Field("file", "bad_list", l.Unreadable(bad))
	}
	return err
}
