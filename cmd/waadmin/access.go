package main

import (
	"context"
	"fmt"
	"time"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/weburl"
	"github.com/waadmin/waadmin/views/desk"
	"github.com/waadmin/waadmin/views/texts"
)

type accessCommand struct {
	URL  string `arg:"" help:"The captured address."`
	At   string `placeholder:"TIME" help:"The capture's time, in RFC 3339, or its day (default: now)."`
	JSON bool   `help:"Print the answer as JSON."`
}

type accessAnswer struct {
	Level      access.Level `json:"level"`
	Reason     string       `json:"reason"`
	Contract   string       `json:"contract,omitempty"`
	ContractID int64        `json:"contract_id,omitempty"`
	Takedown   int64        `json:"takedown,omitempty"`
	OpensAt    time.Time    `json:"opens_at,omitzero"`
	EmbeddedIn string       `json:"embedded_in,omitempty"`
}

func (c *accessCommand) Run(ctx context.Context, g *globals, con console) error {
	u, err := weburl.Parse(c.URL)
	if err != nil {
		u, err = weburl.ParseTyped(c.URL)
	}
	if err != nil {
		return fmt.Errorf("%q: %w", c.URL, err)
	}
	return g.briefly(ctx, con, func(a *app.App) error {
		at, err := c.moment(a.Zone())
		if err != nil {
			return err
		}
		d, err := a.Access.DecideStored(ctx, access.Capture{URL: u, At: at})
		if err != nil {
			return err
		}
		answer := accessAnswer{
			Level: d.Level, Reason: desk.Explain(texts.With(ctx, texts.New(a.Zone(), texts.English)), d),
			Contract: d.Contract.Number, ContractID: d.Contract.ID, OpensAt: d.OpensAt,
		}
		if !d.EmbeddedIn.IsZero() {
			answer.EmbeddedIn = d.EmbeddedIn.String()
		}
		if d.IsTakenDown() {
			answer.Takedown = d.Takedowns[0].ID
		}
		if c.JSON {
			return con.printJSON(answer)
		}
		_, err = fmt.Fprintf(con.out, "%s: %s\n", answer.Level, answer.Reason)
		return err
	})
}

// moment takes a day for its noon.
func (c *accessCommand) moment(zone *time.Location) (time.Time, error) {
	if c.At == "" {
		return time.Now(), nil
	}
	if day, err := calendar.Parse(c.At); err == nil && day != nil {
		return time.Date(day.Year(), day.Month(), day.Day(), 12, 0, 0, 0, zone), nil
	}
	at, err := time.Parse(time.RFC3339, c.At)
	if err != nil {
		return at, fmt.Errorf("--at: %q is not a time such as 2024-03-01T12:00:00Z, or a day", c.At)
	}
	return at, nil
}
