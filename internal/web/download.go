package web

import (
	"bufio"
	"io"
	"mime"
	"net/http"
	"time"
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

// SendSeekable answers with a file to save, or with the range of it that is asked for.
func (c Context) SendSeekable(name string, content io.ReadSeeker) error {
	c.Download(name, "application/octet-stream")
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
	return nil
}

// SendPicture answers with a picture that anyone may cache and embed. An SVG that is
// opened by itself can run no script.
func (c Context) SendPicture(mediaType string, content []byte) error {
	header := c.Response().Header()
	header.Set(
		"Content-Security-Policy",
		"sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
	)
	header.Del("Cross-Origin-Resource-Policy")
	header.Set("Cache-Control", "public, max-age=3600")
	return c.Blob(http.StatusOK, mediaType, content)
}
