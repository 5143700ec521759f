package staff

import (
	"errors"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/archive"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/archiveviews"
)

func (s *site) screenshotRoutes(r *web.Router) {
	r.Get("/screenshots", accounts.View, s.screenshotPage)
	r.Get("/screenshots/picture", accounts.View, s.screenshotPicture)
}

func (s *site) viewOf(c web.Context) (archive.View, error) {
	u, err := weburl.Parse(c.Query("url"))
	at := c.Number("at")
	if err != nil || at < 0 || at > math.MaxUint32 {
		return archive.View{}, fault.ErrNotFound
	}
	return s.Access.ViewOf(c.Ctx(), access.Capture{URL: u, At: time.Unix(at, 0)})
}

func (s *site) screenshotPage(c web.Context) error {
	view, err := s.viewOf(c)
	if err != nil {
		return err
	}
	text, _, err := s.Archive.ReadView(c.Ctx(), view.Text)
	if err != nil && !errors.Is(err, fault.ErrNotFound) {
		return err
	}
	return c.Show(archiveviews.Screenshot(view, web.Text(string(text))))
}

func (s *site) screenshotPicture(c web.Context) error {
	view, err := s.viewOf(c)
	if err != nil {
		return err
	}
	picture, _, err := s.Archive.ReadView(c.Ctx(), view.Picture)
	if err != nil {
		return err
	}
	// The record may be from anywhere, and must not run as a page of this site.
	mediaType := http.DetectContentType(picture)
	if !strings.HasPrefix(mediaType, "image/") {
		return fault.ErrNotFound
	}
	return c.Blob(http.StatusOK, mediaType, picture)
}
