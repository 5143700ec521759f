package staff

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/sheet"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/resourceviews"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

func showImport(c web.Context) error { return c.Show(resourceviews.Import(ui.Form{}, nil)) }

func (s *site) importResources(c web.Context) error {
	req := c.Request()
	req.Body = http.MaxBytesReader(c.Response(), req.Body, sheet.MaxBytes+maxFormBytes)
	if err := req.ParseMultipartForm(maxFormBytes); err != nil {
		return fmt.Errorf("%w: %w", web.ErrMalformed, err)
	}
	defer req.MultipartForm.RemoveAll() //nolint:errcheck // What stays is in the temporary folder.
	f := ui.Form{Values: req.MultipartForm.Value}
	report, err := s.importFile(c, resources.ImportOptions{
		Accept: f.Values.Has("accept"), DryRun: f.Values.Has("dry_run"),
	})
	if err == nil {
		return c.Show(resourceviews.Import(f, &report))
	}
	if !mark(c, &f, err) {
		return err
	}
	return c.Show(resourceviews.Import(f, nil))
}

func (s *site) importFile(
	c web.Context, opts resources.ImportOptions,
) (resources.ImportReport, error) {
	file, _, err := c.Request().FormFile("file")
	if errors.Is(err, http.ErrMissingFile) {
		err = fault.Field("file", "choose_file")
	}
	if err != nil {
		return resources.ImportReport{}, err
	}
	defer file.Close()
	report, err := s.Resources.Import(c.Ctx(), c.User(), file, opts)
	if refusal, ok := errors.AsType[*sheet.Error](err); ok {
		err = fault.Field("file", "unreadable", texts.In(c.Ctx()).Unreadable(refusal))
	}
	return report, err
}
