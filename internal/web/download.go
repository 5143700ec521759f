package web

import (
	"bufio"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"

	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/format/metadata"
)

// Download makes the reply a file to save, which no browser shows as a page.
func (c Context) Download(name, mediaType string) {
	c.TakeTime()
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": name})
	c.Response().Header().Set("Content-Disposition", disposition)
	c.Response().Header().Set("Content-Type", mediaType)
}

// SendFile answers with a file to save.
func (c Context) SendFile(name, mediaType string, content []byte) error {
	c.Download(name, mediaType)
	return c.Blob(http.StatusOK, mediaType, content)
}

// SendStream answers with a file to save, as it is written.
func (c Context) SendStream(name, mediaType string, write func(io.Writer) error) error {
	c.Download(name, mediaType)
	return c.Send(mediaType, write)
}

// Send answers with a body as it is written.
func (c Context) Send(mediaType string, write func(io.Writer) error) error {
	c.Response().Header().Set("Content-Type", mediaType)
	// An early failure can then still be told on a page.
	held := bufio.NewWriterSize(c.Response(), 1<<20)
	err := write(held)
	if err == nil {
		err = held.Flush()
	}
	if err != nil && c.Response().Committed {
		// Only a broken connection keeps half a file from passing for the whole.
		c.router.config.Log.WarnContext(c.Ctx(), "a reply broke off", "error", err)
		panic(http.ErrAbortHandler)
	}
	if err != nil {
		c.Response().Header().Del("Content-Disposition")
		c.Response().Header().Del("Content-Type")
	}
	return err
}

// Syntax is the format of records that the address asks for, or else Dublin Core.
func (c Context) Syntax() metadata.Syntax {
	if asked := metadata.Syntax(c.Query("format")); slices.Contains(metadata.Syntaxes(), asked) {
		return asked
	}
	return metadata.DC
}

// SendRecord answers with one record as a file.
func (config Config) SendRecord(c Context, e dublincore.Entry) error {
	settings, err := config.PortalSettings(c.Ctx())
	if err != nil {
		return err
	}
	syntax := c.Syntax()
	name := fmt.Sprintf("%s-%d-%s%s", e.Of.Kind, e.Of.ID, syntax, syntax.Extension())
	file, err := config.Records.File(c.Ctx(), e, syntax, settings)
	if err != nil {
		return err
	}
	return c.SendFile(name, syntax.MediaType(), file)
}
