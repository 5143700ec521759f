package web

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/views/ui"
)

// Context is a request with its reply.
type Context struct {
	echo.Context
	router *Router
}

func (r *Router) context(c echo.Context) Context { return Context{Context: c, router: r} }

// Ctx is the request's context.
func (c Context) Ctx() context.Context { return c.Request().Context() }

// Visit is what the pages know of the request.
func (c Context) Visit() *ui.Visit { return ui.VisitOf(c.Ctx()) }

// User is who is signed in.
func (c Context) User() accounts.User { return c.Visit().User }

// Query is a parameter of the address, as Text.
func (c Context) Query(name string) string { return Text(c.QueryParam(name)) }

// Text makes a part of an address into text that the database can take.
func Text(part string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(part, ""), "\x00", ""))
}

// Number is a parameter of the address, or 0 if it is no number.
func (c Context) Number(name string) int64 {
	n, _ := strconv.ParseInt(c.QueryParam(name), 10, 64)
	return n
}

// After is the ID after which the page's main list starts.
func (c Context) After() int64 { return c.Number(ui.After) }

// ID is a number in the path. Anything else is 0, which names nothing.
func (c Context) ID(name string) int64 {
	id, _ := strconv.ParseInt(c.Param(name), 10, 64)
	return id
}

// Show answers with a page. It renders first, so that a fault gives an error
// page and not half of this one.
func (c Context) Show(page templ.Component) error {
	var body bytes.Buffer
	if err := page.Render(c.Ctx(), &body); err != nil {
		return fmt.Errorf("render page: %w", err)
	}
	return c.HTMLBlob(c.Response().Status, body.Bytes())
}

// ShowAs answers with a page under another status than 200.
func (c Context) ShowAs(status int, page templ.Component) error {
	c.Response().Status = status
	return c.Show(page)
}

// SeeOther sends the browser on.
func (c Context) SeeOther(address string) error { return c.Redirect(http.StatusSeeOther, address) }

// Remember sets a cookie that scripts cannot read. An empty value deletes it.
func (c Context) Remember(name, value string, life time.Duration) {
	cookie := &http.Cookie{
		Name: c.router.site.cookieName(name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.router.site.secure(),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	c.SetCookie(cookie)
}

// Recall is the value of a cookie that Remember set, or empty.
func (c Context) Recall(name string) string {
	cookie, err := c.Cookie(c.router.site.cookieName(name))
	if err != nil {
		return ""
	}
	return cookie.Value
}

// LocalPath gives the path if it stays on this site, and "/" otherwise.
func LocalPath(path string) string {
	// Browsers read a backslash as a slash, and drop tabs and line ends.
	leaves := strings.HasPrefix(path, "//") || strings.HasPrefix(path, "/\\") ||
		strings.ContainsFunc(path, unicode.IsControl)
	if leaves || !strings.HasPrefix(path, "/") {
		return "/"
	}
	return path
}
