package web

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/exports"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
)

// Dated names a file that holds the state of today.
func (config Config) Dated(name, extension string) string {
	return fmt.Sprintf("%s-%s%s", name, config.Clock.Today().Format(time.DateOnly), extension)
}

// SendRecords answers with records, in the format that the address asks for.
func (config Config) SendRecords(c Context, ids []int64) error {
	settings, err := config.PortalSettings(c.Ctx())
	if err != nil {
		return err
	}
	syntax := c.Syntax()
	name := config.Dated("records-"+string(syntax), syntax.Extension())
	return c.SendStream(name, syntax.MediaType(), func(w io.Writer) error {
		return config.Records.NewExport(w, syntax, settings).These(c.Ctx(), ids)
	})
}

// SendCaptures answers with the captures of a run, a resource or a collection.
func (config Config) SendCaptures(c Context, of audit.Object, format exports.Format) error {
	name := config.Dated(fmt.Sprint(of.Kind, "-", of.ID), format.Extension())
	return c.SendStream(name, "application/octet-stream", func(w io.Writer) error {
		return postgres.Done(config.Exports.Write(c.Ctx(), c.User(), w, of, format))
	})
}

// SendACL answers with today's rules for pywb.
func (config Config) SendACL(c Context) error {
	file, err := config.Access.ACL(c.Ctx())
	if err != nil {
		return err
	}
	// With its length known, a file that is cut short cannot pass for the whole.
	var content bytes.Buffer
	if _, err := file.WriteTo(&content); err != nil {
		return err
	}
	c.Response().Header().Set("Content-Length", strconv.Itoa(content.Len()))
	return c.SendFile("waadmin.aclj", "text/plain; charset=utf-8", content.Bytes())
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
