package ui

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/views/texts"
)

// Form is the state of a form: its values as typed, and what is wrong with them.
type Form struct {
	Values   url.Values
	Problems fault.Invalid
	// Conflict says that someone else changed the object meanwhile.
	Conflict bool
	// Rival shows their change, where the page does not.
	Rival templ.Component
	// Impact says what saving would do, and Weighed names the values that it is about.
	Impact  templ.Component
	Weighed string
	// Focus names the field that gets the cursor.
	Focus string
}

// Failed reports whether the form comes back from an attempt to send it.
func (f Form) Failed() bool { return len(f.Problems) > 0 || f.Conflict }

// Field describes a field.
type Field struct {
	Name string
	// Label is a key. It may be left out where it is "field." and the name.
	Label string
	// Text is a label that is no key, such as a heading from a file.
	Text string
	// Hint and Placeholder are keys, or empty.
	Hint, Placeholder string
	// Type is an input's type, "text" if empty.
	Type         string
	Autocomplete string
	// List is the ID of a datalist.
	List      string
	Optional  bool
	Multiple  bool
	Autofocus bool
	// Unlabelled keeps the label for screen readers alone.
	Unlabelled bool
	// Key is the key that leads to the field, inside Shortcuts.
	Key string
}

// Option is one of the choices of a field.
type Option struct {
	Value, Label, Hint string
	// Ticks names a checkbox that picking this option in a Picker ticks.
	Ticks string
	// Key is the key that picks this option, inside Shortcuts.
	Key string
}

// Options makes the options for the values of an enumeration. A value's text is
// its label, and a twin text that ends in "_hint" its hint.
func Options[V ~string](ctx context.Context, section string, values []V) []Option {
	options := make([]Option, len(values))
	for i, value := range values {
		options[i] = Option{Value: string(value), Label: texts.Of(ctx, section, value)}
		if hint := section + "." + string(value) + "_hint"; texts.Has(hint) {
			options[i].Hint = texts.T(ctx, hint)
		}
	}
	return options
}

// Blank puts the choice of nothing in front of options.
func Blank(ctx context.Context, key string, options []Option) []Option {
	return append([]Option{{Label: texts.T(ctx, key)}}, options...)
}

// NoID is Blank for options whose values are IDs.
func NoID(ctx context.Context, key string, options []Option) []Option {
	return append([]Option{{Value: "0", Label: texts.T(ctx, key)}}, options...)
}

// Languages makes an option of each language, Czech and English first. The
// chosen one is among them, even if it is a rare one.
func Languages(ctx context.Context, chosen string) []Option {
	l, usual := texts.In(ctx), []string{texts.Czech, texts.English}
	codes := slices.Clone(fault.Languages())
	if chosen != "" && !slices.Contains(codes, chosen) {
		codes = append(codes, chosen)
	}
	var options []Option
	for _, code := range append(usual, codes...) {
		if len(options) < len(usual) || !slices.Contains(usual, code) {
			options = append(options, Option{Value: code, Label: l.Language(code)})
		}
	}
	order := l.Order()
	slices.SortFunc(options[len(usual):], func(a, b Option) int { return order(a.Label, b.Label) })
	return options
}

var notInID = regexp.MustCompile(`[^a-z0-9_]+`)

func idOf(name string) string { return "f-" + notInID.ReplaceAllString(name, "-") }

func (field Field) label(ctx context.Context) string {
	if field.Text != "" {
		return field.Text
	}
	return texts.T(ctx, cmp.Or(field.Label, "field."+field.Name))
}

func (f Form) has(name, value string) bool { return slices.Contains(f.Values[name], value) }

// A password never goes back to the browser.
func (f Form) shown(field Field) string {
	if field.Type == "password" {
		return ""
	}
	return f.Values.Get(field.Name)
}

// description ties a control to its hint and its problem.
func (f Form) description(field Field) templ.OrderedAttributes {
	id := idOf(field.Name)
	var ids []string
	if field.Hint != "" {
		ids = append(ids, id+"-hint")
	}
	if _, bad := f.Problems[field.Name]; bad {
		ids = append(ids, id+"-problem")
	}
	attributes := templ.OrderedAttributes{{Key: "id", Value: id}}
	return appendSet(attributes, "aria-describedby", strings.Join(ids, " "))
}

func (f Form) control(ctx context.Context, field Field) templ.OrderedAttributes {
	attributes := appendSet(f.description(field), "name", field.Name)
	attributes = appendSet(attributes, "autocomplete", field.Autocomplete)
	attributes = appendSet(attributes, "list", field.List)
	attributes = appendSet(attributes, "aria-keyshortcuts", field.Key)
	if field.Placeholder != "" {
		attributes = appendSet(attributes, "placeholder", texts.T(ctx, field.Placeholder))
	}
	if _, bad := f.Problems[field.Name]; bad {
		attributes = appendSet(attributes, "aria-invalid", "true")
	}
	if f.Focus == field.Name || field.Autofocus && f.Focus == "" && !f.Failed() && f.Impact == nil {
		attributes = appendSet(attributes, "autofocus", "autofocus")
	}
	return attributes
}

func appendSet(attributes templ.OrderedAttributes, name, value string) templ.OrderedAttributes {
	if value == "" {
		return attributes
	}
	return append(attributes, templ.KV[string, any](name, value))
}
