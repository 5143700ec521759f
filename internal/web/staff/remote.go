package staff

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/browsing"
	"github.com/waadmin/waadmin/internal/crawl"
	"github.com/waadmin/waadmin/internal/crawl/browser"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/harvestviews"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/ui"
)

func (s *site) remoteRoutes(r *web.Router) {
	r.Form("/record", accounts.Harvest, s.startRecording)
	r.Form("/remote/:token", accounts.Harvest, s.remotePage)
	r.Get("/remote/:token/frame", accounts.Harvest, s.remoteFrame)
	r.Put("/remote/:token/input", accounts.Harvest, s.remoteInput)
}

func (s *site) startRecording(c web.Context) error {
	return formPage[harvests.Take]{
		initial: harvests.Take{URL: c.Query("url")},
		show: func(f ui.Form, _ harvests.Take) (templ.Component, error) {
			all, err := s.Browsing.Profiles(c.Ctx())
			return harvestviews.RecordForm(browsing.Suiting(all, crawl.Hand), f), err
		},
		save: func(in harvests.Take) error {
			remote, err := s.Harvests.Record(c.Ctx(), c.User(), in)
			if err != nil {
				return err
			}
			return c.SeeOther(paths.Remote(remote.Token))
		},
	}.serve(c)
}

// remotePage shows a remote browser, and ends it.
func (s *site) remotePage(c web.Context) error {
	remote, err := s.Browsing.Remote(c.User(), c.Param("token"))
	if errors.Is(err, fault.ErrNotFound) {
		return c.ShowAs(http.StatusNotFound, desk.Trouble("trouble.remote_closed"))
	} else if err != nil {
		return err
	}
	up, err := s.purposeOf(c, remote)
	if err != nil {
		return err
	}
	type ending struct {
		Keep bool `form:"keep"`
	}
	return formPage[ending]{
		show: simply[ending](func(f ui.Form) templ.Component {
			return harvestviews.Remote(remote, up, f)
		}),
		save: func(in ending) error {
			if in.Keep {
				err := s.Browsing.Keep(c.Ctx(), c.User(), remote)
				return doneUnless(err, c, up.Href, "done.profile_kept")
			}
			remote.Close()
			return c.SeeOther(up.Href)
		},
	}.serve(c)
}

func (s *site) purposeOf(c web.Context, remote *browsing.Remote) (ui.Link, error) {
	if remote.RunID != 0 {
		run, err := s.Harvests.Run(c.Ctx(), remote.RunID)
		return ui.Link{Text: run.Name(), Href: paths.Run(run.ID)}, err
	}
	p, err := s.Browsing.Profile(c.Ctx(), remote.ProfileID)
	return ui.Link{Text: p.Name, Href: paths.Profile(p.ID)}, err
}

// framePatience is shorter than what proxies allow a quiet request.
const framePatience = 20 * time.Second

func (s *site) remoteFrame(c web.Context) error {
	remote, err := s.Browsing.Remote(c.User(), c.Param("token"))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.Ctx(), framePatience)
	defer cancel()
	frame, err := remote.Frame(ctx, int(c.After()))
	if err != nil {
		return err
	}
	header := c.Response().Header()
	header.Set("Frame-Number", strconv.Itoa(frame.Number))
	header.Set("Frame-Address", url.PathEscape(fmt.Sprintf("%.1000s", frame.URL)))
	return c.Blob(http.StatusOK, "image/jpeg", frame.JPEG)
}

func (s *site) remoteInput(c web.Context) error {
	remote, err := s.Browsing.Remote(c.User(), c.Param("token"))
	if err != nil {
		return err
	}
	var inputs []browser.Input
	body := http.MaxBytesReader(c.Response(), c.Request().Body, 1<<20)
	if json.NewDecoder(body).Decode(&inputs) != nil {
		return web.ErrMalformed // Its cause could quote a password.
	}
	if err := remote.Act(inputs); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
