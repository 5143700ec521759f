package main

import (
	"context"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/texts"
)

type accessCommand struct {
	URL  string    `arg:"" help:"The captured address."`
	At   time.Time `placeholder:"TIME" help:"The capture's time, in RFC 3339 (default: now)."`
	JSON bool      `help:"Print the answer as JSON."`
}

type accessAnswer struct {
	Level    access.Level `json:"level"`
	Reason   string       `json:"reason"`
	Contract string       `json:"contract,omitempty"`
}

func (c *accessCommand) Run(ctx context.Context, g *globals, con console) error {
	u, err := weburl.Parse(c.URL)
	if err != nil {
		u, err = weburl.ParseTyped(c.URL)
	}
	if err != nil {
		return fmt.Errorf("%q: %w", c.URL, err)
	}
	if c.At.IsZero() {
		c.At = time.Now()
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		d, err := a.Access.Decide(ctx, access.Capture{URL: u, At: c.At})
		if err != nil {
			return err
		}
		answer := accessAnswer{d.Level, desk.Explain(texts.With(ctx, english()), d), d.Contract.Number}
		if c.JSON {
			return con.printJSON(answer)
		}
		_, err = fmt.Fprintf(con.out, "%s: %s\n", answer.Level, answer.Reason)
		return err
	})
}
