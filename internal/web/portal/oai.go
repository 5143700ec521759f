package portal

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/web"
)

const maxOAIRequest = 64 << 10

func (s site) oai(c web.Context) error {
	query := c.Request().URL.RawQuery
	if req := c.Request(); req.Method == http.MethodPost {
		body, err := io.ReadAll(http.MaxBytesReader(c.Response(), req.Body, maxOAIRequest))
		if err != nil {
			return fmt.Errorf("%w: %w", web.ErrMalformed, err)
		}
		query += "&" + strings.TrimSpace(string(body))
	}
	settings, err := s.PortalSettings(c.Ctx())
	if err != nil {
		return err
	}
	reply, err := s.Records.Repository(settings).Answer(c.Ctx(), query)
	if errors.Is(err, fault.ErrBusy) {
		// This is how the protocol asks a harvester to wait.
		c.Response().Header().Set("Retry-After", "30")
		return c.NoContent(http.StatusServiceUnavailable)
	}
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "text/xml; charset=utf-8", reply)
}
