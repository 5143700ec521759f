package contracts

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/contracts/db"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

// Mover takes in what another system kept. It makes no request, so no letter
// or reminder follows. Its caller checks the permission.
type Mover struct {
	desk *Desk
	tx   pgx.Tx
	by   accounts.User
}

// Mover works in the caller's transaction.
func (d *Desk) Mover(tx pgx.Tx, by accounts.User) Mover { return Mover{d.In(tx), tx, by} }

// Publishers gives the publisher of each name, and the IDs of those that it had to add.
func (m Mover) Publishers(
	ctx context.Context, names ...string,
) (byName map[string]Publisher, added map[int64]bool, err error) {
	defer fault.Wrap(&err, "move in publishers")
	known, err := publishersNamed(ctx, m.tx, names...)
	if err != nil {
		return nil, nil, err
	}
	fresh := slices.DeleteFunc(slices.Clone(names), func(n string) bool { return known[n].ID != 0 })
	inserted, err := m.desk.insertPublishers(ctx, m.tx, m.by, "publisher.import", fresh)
	if err != nil {
		return nil, nil, err
	}
	added = map[int64]bool{}
	for _, p := range inserted {
		added[p.ID] = true
	}
	byName, err = publishersNamed(ctx, m.tx, names...)
	return byName, added, err
}

// AddContact gives a publisher a contact, who may be a removed one.
func (m Mover) AddContact(ctx context.Context, p Publisher, in Contact) (id int64, err error) {
	defer fault.Wrap(&err, "move in a contact")
	if err := in.check().Err(); err != nil {
		return 0, err
	}
	id, err = db.New(m.tx).MoveInContact(ctx, db.MoveInContactParams{
		PublisherID: p.ID, Name: in.Name, Email: in.Email, Phone: in.Phone, Removed: in.Removed,
	})
	if err != nil {
		return 0, err
	}
	return id, audit.Write(ctx, m.tx, m.desk.publisherEntry(m.by, "contact.add", p, nil, in.fields()))
}

// Note puts a note of that author and time on a publisher's timeline.
func (m Mover) Note(
	ctx context.Context, publisherID int64, in Noting, author string, at time.Time,
) error {
	return db.New(m.tx).InsertEvent(ctx, db.InsertEventParams{
		PublisherID: publisherID, Kind: string(Note), Text: in.Text, Actor: author, At: at,
		ContractID: postgres.Nullable(in.Contract), ContactID: postgres.Nullable(in.Contact),
	})
}

// Held is a new resource with its publisher.
type Held struct {
	Resource  resources.Resource
	Publisher Publisher
}

// Hold makes resources their publishers'. It passes over those that a blanket
// contract would then open, and gives their IDs.
func (m Mover) Hold(ctx context.Context, list []Held) (passed []int64, err error) {
	defer fault.Wrap(&err, "move in the publishers of resources")
	blankets, err := db.New(m.tx).PublishersWithBlankets(ctx)
	if err != nil {
		return nil, err
	}
	var p db.MoveInHoldingsParams
	var entries []audit.Entry
	for _, h := range list {
		if slices.Contains(blankets, h.Publisher.ID) {
			passed = append(passed, h.Resource.ID)
			continue
		}
		holding := Holding{h.Publisher.ID, h.Publisher.Name, scopesOf(h.Resource)}
		for _, s := range holding.Scopes {
			p.ResourceIds = append(p.ResourceIds, h.Resource.ID)
			p.PublisherIds = append(p.PublisherIds, h.Publisher.ID)
			p.Urls = append(p.Urls, s.URL.String())
			p.Scopes, p.Keys = append(p.Scopes, string(s.Kind)), append(p.Keys, s.Key())
		}
		entries = append(entries, audit.Entry{
			At: m.desk.clock.Now(), By: m.by.Actor(), Action: "resource.publisher",
			Subject: h.Resource.Object(), Name: h.Resource.Title, Parent: h.Publisher.Object(),
			Changes: audit.Diff(nil, m.desk.holdingFields(holding)),
		})
	}
	if err := db.New(m.tx).MoveInHoldings(ctx, p); err != nil {
		return nil, err
	}
	return passed, audit.Write(ctx, m.tx, entries...)
}
