package contracts

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/format/sheet"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
	"github.com/waadmin/waadmin/internal/weburl"
)

// Columns are those of a list of contracts, in the order of an export.
func Columns() []sheet.Column {
	url := resources.SeedColumns()[0]
	return []sheet.Column{
		{Name: "number", Aliases: []string{
			"no", "contract", "contract number", "číslo", "číslo smlouvy", "smlouva",
		}},
		{Name: "publisher", Title: true, Aliases: []string{"vydavatel"}},
		url,
		{Name: "scope", Aliases: []string{"rozsah"}},
		{Name: "exclude", Aliases: []string{
			"excludes", "exclusion", "exclusions", "výjimka", "výjimky", "vyloučit",
		}},
		{Name: "start", Date: true, Aliases: []string{
			"starts", "start date", "from", "valid from", "od", "začátek", "platnost od", "platí od",
		}},
		{Name: "end", Date: true, Aliases: []string{
			"ends", "end date", "until", "to", "valid to", "valid until", "expires",
			"do", "konec", "platnost do", "platí do",
		}},
		{Name: "signed_on", Date: true, Aliases: []string{"signed", "podepsáno", "datum podpisu"}},
		{Name: "embargo", Aliases: []string{"embargo months", "embargo měsíců"}},
		{Name: "keep_open", Aliases: []string{"ponechat otevřené"}},
		{Name: "blanket", Aliases: []string{"rámcová"}},
		{Name: "licence", Aliases: []string{"license"}},
		{Name: "licence_version", Aliases: []string{"license version", "verze licence"}},
		{Name: "licence_url", Aliases: []string{"license url", "doklad licence"}},
		{Name: "note", Aliases: []string{"notes", "comment", "poznámka", "poznámky"}},
		{Name: "status", Aliases: []string{"state", "stav"}},
		{Name: "opens_profiled", Aliases: []string{"otevírá i kopie s profilem"}},
	}
}

// lastDay is the contract's end, or the eve of its successor if that comes first.
func (c Contract) lastDay() *time.Time {
	if c.ReplacedOn != nil && (c.EndsOn == nil || !c.EndsOn.Before(*c.ReplacedOn)) {
		return new(c.ReplacedOn.AddDate(0, 0, -1))
	}
	return c.EndsOn
}

// rows is a contract under the Columns, a row for each scope. An exclusion
// stands with every scope that it cuts into.
func (c Contract) rows() (rows [][]string) {
	scopes := c.Scopes
	if c.Blanket {
		scopes = append([]weburl.Scope{{}}, scopes...)
	}
	for _, s := range scopes {
		var excluded []string
		for _, x := range c.Exclusions {
			if s.URL.IsZero() || overlaps(x, []weburl.Scope{s}) {
				excluded = append(excluded, cellAddress(x.URL)+" "+string(x.Kind))
			}
		}
		rows = append(rows, []string{
			c.Number, c.Publisher, cellAddress(s.URL), string(s.Kind), strings.Join(excluded, "\n"),
			calendar.Format(c.StartsOn), calendar.Format(c.lastDay()), calendar.Format(c.SignedOn),
			c.embargoText(), audit.Flag(c.KeepOpen), audit.Flag(c.Blanket),
			c.Licence.Type, c.Licence.Version, c.Licence.URL, c.Note, string(c.Status),
			audit.Flag(c.OpensProfiled),
		})
	}
	return rows
}

// Export writes the contracts that the filter selects as a table.
func (d *Desk) Export(ctx context.Context, w io.Writer, f Filter, o sheet.WriteOptions) error {
	table, err := sheet.NewWriter(w, sheet.Names(Columns()), o)
	if err != nil {
		return err
	}
	err = d.Each(ctx, f, func(c Contract) error {
		return errors.Join(postgres.Map(c.rows(), table.Write)...)
	})
	if err != nil {
		return err
	}
	return table.Close()
}

// MarshalJSON writes the contract as other programs get it. The names are a promise to them.
func (c Contract) MarshalJSON() ([]byte, error) {
	day := func(date *time.Time) *string { return postgres.Nullable(calendar.Format(date)) }
	return json.Marshal(map[string]any{
		"id": c.ID, "number": c.Number, "publisher": c.Publisher, "status": c.Status,
		"scopes":     append([]weburl.Scope{}, c.Scopes...),
		"exclusions": append([]weburl.Scope{}, c.Exclusions...),
		"start":      day(c.StartsOn), "end": day(c.EndsOn), "signed_on": day(c.SignedOn),
		"replaced_on": day(c.ReplacedOn), "closed_on": day(c.ClosedOn),
		"embargo": c.EmbargoMonths, "keep_open": c.KeepOpen, "blanket": c.Blanket, "note": c.Note,
		"opens_profiled": c.OpensProfiled,
		"licence":        c.Licence.Type, "licence_version": c.Licence.Version,
		"licence_url": c.Licence.URL,
	})
}
