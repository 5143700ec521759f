package staff

import (
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
)

// offerToResend answers a form that came after its session ended with a page that holds its
// fields, so that the server keeps nothing for a stranger. A password is never sent back.
func offerToResend(c web.Context) (offered bool, _ error) {
	if c.Request().Method != http.MethodPost || isHTMX(c) {
		return false, nil
	}
	typed, err := web.ReadForm(c, &struct{}{})
	if err != nil {
		return true, err
	}
	for name := range typed.Values {
		if strings.HasSuffix(name, "password") {
			return false, nil
		}
	}
	if len(typed.Values) == 0 {
		return false, nil
	}
	page := desk.Resend(web.LocalPath(c.Request().URL.RequestURI()), typed.Values)
	return true, c.ShowAs(http.StatusUnauthorized, page)
}
