package fault

import (
	"errors"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-playground/validator/v10"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Check tests a struct against its `validate` tags, and names each problem by
// its field's `form` tag. Beside the validator's own rules there are "line"
// and "text": valid UTF-8 without control characters, on one line or several.
func Check(input any) Invalid {
	problems := Invalid{}
	failures, _ := errors.AsType[validator.ValidationErrors](rules().Struct(input))
	for _, failure := range failures {
		name, _, _ := strings.Cut(failure.Field(), "[")
		code, args := describe(failure)
		problems.Add(name, code, args...)
	}
	return problems
}

// The validator caches what it learns of each type, so there is one of it.
var rules = sync.OnceValue(func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(f reflect.StructField) string { return f.Tag.Get("form") })
	for tag, allowed := range map[string]string{"line": "", "text": "\t\r\n"} {
		err := v.RegisterValidation(tag, func(f validator.FieldLevel) bool {
			return isPrintable(f.Field().String(), allowed)
		})
		if err != nil {
			panic(err)
		}
	}
	return v
})

// IsText is the rule "text".
func IsText(s string) bool { return isPrintable(s, "\t\r\n") }

func isPrintable(s, allowedControls string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool {
		return unicode.IsControl(r) && !strings.ContainsRune(allowedControls, r)
	})
}

func describe(failure validator.FieldError) (code string, args []any) {
	limit, _ := strconv.Atoi(failure.Param())
	switch tag, kind := failure.Tag(), failure.Kind(); {
	case tag == "oneof" && failure.Value() == reflect.Zero(failure.Type()).Interface():
		return "choose", nil
	case strings.HasPrefix(tag, "required"):
		return "required", nil
	case tag == "min" && kind == reflect.Slice:
		return "choose_one", nil
	case tag == "min" && kind == reflect.String:
		return "too_short", []any{limit}
	case tag == "max" && kind == reflect.String:
		return "too_long", []any{limit}
	case tag == "min":
		return "too_small", []any{limit}
	case tag == "max":
		return "too_large", []any{limit}
	case tag == "line", tag == "text":
		return "unprintable", nil
	case tag == "oneof":
		return "not_a_choice", []any{strings.ReplaceAll(failure.Param(), " ", ", ")}
	case tag == "email":
		return "email", nil
	}
	return "invalid", nil
}

// Scope reads a typed address and a kind of scope, and records a problem
// under the field's name if they make no scope.
func (v Invalid) Scope(name, address string, kind weburl.ScopeKind) (weburl.Scope, bool) {
	var scope weburl.Scope
	u, err := weburl.ParseTyped(address)
	if err == nil {
		scope, err = weburl.NewScope(kind, u)
	}
	switch {
	case err == nil:
		return scope, true
	case strings.TrimSpace(address) == "":
		v.Add(name, "required")
	case errors.Is(err, weburl.ErrScheme):
		v.Add(name, "url_scheme")
	case errors.Is(err, weburl.ErrTooLong):
		v.Add(name, "too_long", weburl.MaxTypedLength)
	case errors.Is(err, weburl.ErrScopeKind):
		v.Add(name, "scope_kind")
	case errors.Is(err, weburl.ErrPublicSuffix):
		v.Add(name, "public_suffix")
	default:
		v.Add(name, "url")
	}
	return weburl.Scope{}, false
}

// Closest is Scope for an address that names what is meant exactly: one with
// a query is a single page, unless a kind is given.
func (v Invalid) Closest(name, address string, kind weburl.ScopeKind) (weburl.Scope, bool) {
	s, ok := v.Scope(name, address, kind)
	if kind == "" && s.URL.HasQuery() {
		s.Kind = weburl.Page
	}
	return s, ok
}

var slashedDate = regexp.MustCompile(`^\d\d?/\d\d?/\d{4}$`)

// Date reads a typed date, and records a problem under the field's name if it
// is none. Empty text gives nil.
func (v Invalid) Date(name, text string) *time.Time {
	date, err := calendar.Parse(text)
	if err != nil && slashedDate.MatchString(text) {
		v.Add(name, "date_doubtful", text)
	} else if err != nil {
		v.Add(name, "date")
	}
	return date
}
