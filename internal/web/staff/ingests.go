package staff

import (
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/waadmin/waadmin/internal/archive/ingest"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
	"github.com/waadmin/waadmin/views/archiveviews"
)

// ingests lists what was offered to the archive, and takes uploads.
func (s *site) ingests(c web.Context) (err error) {
	var p archiveviews.Ingests
	if c.Request().Method == http.MethodPost {
		if err := s.receiveFiles(c); err == nil {
			return c.SeeOther("/archive/ingests")
		} else if !web.Mark(c, &p.Form, err) {
			return err
		}
	}
	if p.Page, err = s.Ingests.List(c.Ctx(), ingest.State(c.Query("state")), c.After()); err != nil {
		return err
	}
	if p.Counts, err = s.Ingests.Counts(c.Ctx()); err != nil {
		return err
	}
	return c.Show(archiveviews.IngestsPage(p))
}

// receiveFiles streams each file to the desk as it arrives.
func (s *site) receiveFiles(c web.Context) error {
	req := c.Request()
	if req.ContentLength > ingest.MaxUploadBytes {
		return fault.Field("file", "file_too_large", ingest.MaxUploadBytes/1_000_000)
	}
	if err := s.Ingests.CheckRoom(req.ContentLength); err != nil {
		return err
	}
	c.AwaitArchiveFile()
	req.Body = http.MaxBytesReader(c.Response(), req.Body, ingest.MaxUploadBytes)
	parts, err := req.MultipartReader()
	outcome := fault.Field("file", "choose_file").Err()
	for err == nil {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == nil && part.FileName() != "" {
			if _, outcome = s.Ingests.Receive(c.Ctx(), c.User(), part.FileName(), part); outcome != nil {
				return outcome
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: %w", web.ErrMalformed, err)
	}
	return outcome
}
