package staff

import (
	"context"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/system/secret"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/ui"
)

// formPage is a page with a form whose fields make an In.
type formPage[In any] struct {
	// initial fills the form before anything is typed.
	initial In
	// show makes the page, with the form as it was typed and as it was read.
	show func(ui.Form, In) (templ.Component, error)
	// save calls the desk, and answers if that goes well.
	save func(In) error
	// weigh shows what saving would open or close, for the user to confirm. It
	// may be nil, and may give nil to save at once.
	weigh func(In) (templ.Component, error)
	// rival shows the change that a conflict is with. It may be nil.
	rival templ.Component
	// more adds a row where the form has a More button, and names its field.
	more func(in *In, of string) (focus string)
	// refill gives the form's values after a more that fills some in. It may be nil.
	refill func(In) url.Values
}

// simply is a show that needs nothing but the form.
func simply[In any](view func(ui.Form) templ.Component) func(ui.Form, In) (templ.Component, error) {
	return func(f ui.Form, _ In) (templ.Component, error) { return view(f), nil }
}

// serve shows the form, or takes it in. Where the user can mend what went
// wrong, the form comes back as it was typed.
func (p formPage[In]) serve(c web.Context) error {
	if c.Request().Method != http.MethodPost {
		return p.answer(c, web.FormOf(p.initial), p.initial)
	}
	var in In
	f, err := web.ReadForm(c, &in)
	if err == nil && p.more != nil && f.Values.Has("more") {
		f.Focus = p.more(&in, f.Values.Get("more"))
		if p.refill != nil {
			f.Values = p.refill(in)
		}
		return p.answer(c, f, in)
	}
	if err == nil && p.weigh != nil && f.Values.Has("weighed") &&
		f.Values.Get("weighed") != digest(in) {
		if f.Impact, err = p.weigh(in); err == nil && f.Impact != nil {
			f.Weighed = digest(in)
			return p.answer(c, f, in)
		}
	}
	if err == nil {
		err = p.save(in)
	}
	if err == nil || !web.Mark(c, &f, err) {
		return err
	}
	f.Rival = p.rival
	return p.answer(c, f, in)
}

func (p formPage[In]) answer(c web.Context, f ui.Form, in In) error {
	page, err := p.show(f, in)
	if err != nil {
		return err
	}
	return c.Show(page)
}

// digest tells whether what a page showed is still what its form would act on.
func digest(of any) string { return hex.EncodeToString(secret.Hash(fmt.Sprint(of))) }

// withID gives a handler the object that the path's ID names.
func withID[T any](
	find func(context.Context, int64) (T, error), h func(web.Context, T) error,
) web.Handler {
	return func(c web.Context) error {
		found, err := find(c.Ctx(), c.ID("id"))
		if err != nil {
			return err
		}
		return h(c, found)
	}
}
