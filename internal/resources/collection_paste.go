package resources

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/weburl"
)

const maxPasted = 20_000

// Paste is addresses for a collection, as a curator pasted them.
type Paste struct {
	Text string `form:"addresses"`
	// Scope may be empty, for the one that suits each address.
	Scope weburl.ScopeKind `form:"scope"`
}

// Pasted accounts for every address of a Paste.
type Pasted struct {
	// Resources are known by that very address, Pages lie in a known resource,
	// and the Loose seeds belong to none.
	Resources, Pages, Loose int
	Already                 int
	Refused                 []RefusedLine
}

// Left is the text that remains to be mended.
func (p Pasted) Left() string {
	return strings.Join(postgres.Map(p.Refused, func(l RefusedLine) string { return l.Text }), "\n")
}

// RefusedLine is a pasted line that is no address.
type RefusedLine struct {
	Text    string
	Problem fault.Problem
}

var nextAddress = regexp.MustCompile(`(?i)[,;]\s*(https?://|www\.)`)

func (in Paste) read() (seeds []weburl.Scope, refused []RefusedLine) {
	for line := range strings.Lines(in.Text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if found, problem := in.readLine(line); len(found) == 0 {
			refused = append(refused, RefusedLine{line, problem})
		} else {
			seeds = append(seeds, found...)
		}
	}
	return seeds, refused
}

// readLine takes a spreadsheet's cells that are addresses, and passes over the rest.
func (in Paste) readLine(line string) (seeds []weburl.Scope, problem fault.Problem) {
	for cell := range strings.SplitSeq(line, "\t") {
		problems := fault.Invalid{}
		var found []weburl.Scope
		for word := range strings.FieldsSeq(nextAddress.ReplaceAllString(cell, " $1")) {
			seed, ok := problems.Scope("url", weburl.Tidy(strings.TrimRight(word, ",;")), in.Scope)
			if ok {
				found = append(found, seed)
			}
		}
		switch {
		case len(problems) == 0:
			seeds = append(seeds, found...)
		case len(found) > 0:
			// The words may be a title, or the rest of the address.
			return nil, fault.Problem{Code: "address_among_words"}
		default:
			problem = problems["url"]
		}
	}
	return seeds, problem
}

// Paste adds addresses to a collection in one step. A line that is no address
// is reported, and holds up no other.
func (d *Desk) Paste(
	ctx context.Context, by accounts.User, id int64, in Paste,
) (report Pasted, err error) {
	defer fault.Wrap(&err, "add addresses to collection %d", id)
	switch words := len(strings.Fields(in.Text)); {
	case words == 0:
		return report, fault.Field("addresses", "required")
	case words > maxPasted:
		return report, fault.Field("addresses", "too_many_addresses", maxPasted)
	}
	seeds, refused := in.read()
	err = d.changeCollection(ctx, by, id, func(tx pgx.Tx, c Collection) error {
		added, err := addMembers(ctx, tx, id, seeds)
		if err != nil {
			return err
		}
		members, err := loadMembers(ctx, tx, added)
		if err != nil {
			return err
		}
		report = tally(members)
		report.Already, report.Refused = len(seeds)-len(members), refused
		return d.noteMembers(ctx, tx, by.Actor(), c, "collection.collect", members)
	})
	return report, err
}

func tally(members []Member) (report Pasted) {
	for _, m := range members {
		switch {
		case m.Seed.URL.IsZero():
			report.Resources++
		case m.Resource.ID != 0:
			report.Pages++
		default:
			report.Loose++
		}
	}
	return report
}

// addMembers gives the IDs of the members that are new.
func addMembers(ctx context.Context, tx pgx.Tx, id int64, seeds []weburl.Scope) ([]int64, error) {
	keys := postgres.Map(seeds, func(s weburl.Scope) string { return s.URL.Key() })
	known, err := findKnown(ctx, tx, keys)
	if err != nil {
		return nil, err
	}
	var resourceIDs []int64
	var own []weburl.Scope
	for i, s := range seeds {
		if resourceID := known[keys[i]]; resourceID != 0 {
			resourceIDs = append(resourceIDs, resourceID)
		} else {
			own = append(own, s)
		}
	}
	params := db.AddResourceMembersParams{CollectionID: id, ResourceIds: resourceIDs}
	added, err := db.New(tx).AddResourceMembers(ctx, params)
	if err != nil {
		return nil, err
	}
	more, err := addSeedMembers(ctx, tx, id, own)
	return append(added, more...), err
}

func addSeedMembers(
	ctx context.Context, tx pgx.Tx, id int64, seeds []weburl.Scope,
) ([]int64, error) {
	encoded, err := json.Marshal(postgres.Map(seeds, func(s weburl.Scope) map[string]any {
		return map[string]any{"url": s.URL, "scope": s.Kind, "keys": s.URL.ScopeKeys()}
	}))
	if err != nil {
		return nil, err
	}
	return db.New(tx).AddSeedMembers(ctx, db.AddSeedMembersParams{CollectionID: id, Seeds: encoded})
}
