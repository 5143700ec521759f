package staff

import (
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/uploads"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/texts"
	"github.com/waadmin/waadmin/views/ui"
)

// uploadPage is a page with a form whose field "file" takes a file.
type uploadPage struct {
	limit int64
	show  func(ui.Form) (templ.Component, error)
	// save calls the desk, and answers if that goes well. In place of a file it
	// gets the form's field "text", if it has one.
	save func(uploads.Incoming) error
}

func (p uploadPage) serve(c web.Context) error {
	var f ui.Form
	if c.Request().Method == http.MethodPost {
		if err := p.take(c, &f); err == nil || !web.Mark(c, &f, err) {
			return err
		}
	}
	page, err := p.show(f)
	if err != nil {
		return err
	}
	return c.Show(page)
}

func (p uploadPage) take(c web.Context, f *ui.Form) error {
	req, most := c.Request(), p.limit+web.MaxFormBytes
	if req.ContentLength > most {
		return fault.Field("file", "file_too_large", int(p.limit/1_000_000))
	}
	req.Body = http.MaxBytesReader(c.Response(), req.Body, most)
	if err := req.ParseMultipartForm(web.MaxFormBytes); errors.Is(err, multipart.ErrMessageTooLarge) {
		return fault.Field("text", "text_too_large")
	} else if err != nil {
		return fmt.Errorf("%w: %w", web.ErrMalformed, err)
	}
	defer req.MultipartForm.RemoveAll() //nolint:errcheck // What stays is in the temporary folder.
	f.Values = req.MultipartForm.Value
	text := f.Values.Get("text")
	file, header, err := req.FormFile("file")
	switch typed := strings.TrimSpace(text) != ""; {
	case errors.Is(err, http.ErrMissingFile) && typed:
		return p.save(uploads.Incoming{Content: strings.NewReader(text)})
	case errors.Is(err, http.ErrMissingFile):
		return fault.Field("file", "choose_file")
	case err != nil:
		return err
	case typed:
		return errors.Join(fault.Field("text", "file_or_text"), file.Close())
	}
	defer file.Close()
	return p.save(uploads.Incoming{Name: header.Filename, Content: file})
}

// sendTable answers with a table, in the format that the address asks for.
func (s *site) sendTable(
	c web.Context, name string, write func(io.Writer, sheet.WriteOptions) error,
) error {
	// Czech Excel splits at semicolons.
	o := sheet.WriteOptions{Format: sheet.CSV, Semicolons: texts.In(c.Ctx()).Lang == texts.Czech}
	if c.Query("format") == string(sheet.XLSX) {
		o.Format = sheet.XLSX
	}
	name = s.Dated(name, "."+string(o.Format))
	return c.SendStream(name, o.Format.MediaType(), func(w io.Writer) error {
		return write(w, o)
	})
}

func (s *site) showPicture(c web.Context) error {
	file, err := s.Resources.Picture(c.Ctx(), c.ID("id"))
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	return c.Stream(http.StatusOK, "image/jpeg", file.Content)
}
