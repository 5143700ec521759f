package staff

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/contractviews"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/paths"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// languageOf is the one that the address names, or else the page's.
func languageOf(c web.Context) string {
	if lang := c.Query("lang"); slices.Contains(contracts.Languages(), lang) {
		return lang
	}
	return texts.In(c.Ctx()).Lang
}

func (s *site) contractPDF(c web.Context, contract contracts.Contract) error {
	file, err := s.Contracts.PDF(c.Ctx(), contract, languageOf(c))
	if err != nil {
		return err
	}
	return c.SendFile(s.Contracts.FileName(contract, languageOf(c)), "application/pdf", file)
}

func (s *site) attachScan(c web.Context, contract contracts.Contract) error {
	return uploadPage{
		limit: uploads.MaxAttachment,
		show: func(f ui.Form) (templ.Component, error) {
			return desk.AttachPage(desk.Contracts, contractviews.Up(c.Ctx(), contract), f), nil
		},
		save: func(in uploads.Incoming) error {
			err := s.Contracts.Attach(c.Ctx(), c.User(), contract.ID, in)
			return doneUnless(err, c, paths.Contract(contract.ID), "done.saved")
		},
	}.serve(c)
}

func (s *site) scan(c web.Context) error {
	file, err := s.Contracts.Scan(c.Ctx(), c.ID("id"), c.ID("file"))
	if err != nil {
		return err
	}
	return c.SendSeekable(file.Name, file.Content)
}

func (s *site) detachScan(c web.Context) error {
	err := s.Contracts.Detach(c.Ctx(), c.User(), c.ID("id"), c.ID("file"))
	return doneUnless(err, c, paths.Contract(c.ID("id")), "done.removed")
}
