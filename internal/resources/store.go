package resources

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// lockKnown gives the resource that has a seed with each key, and keeps others
// from adding seeds until the transaction ends: COPY cannot skip a duplicate.
func lockKnown(ctx context.Context, tx pgx.Tx, keys []string) (map[string]int64, error) {
	if err := db.New(tx).LockSeeds(ctx); err != nil {
		return nil, err
	}
	return findKnown(ctx, tx, keys)
}

func findKnown(ctx context.Context, tx db.DBTX, keys []string) (map[string]int64, error) {
	rows, err := db.New(tx).KnownKeys(ctx, keys)
	known := make(map[string]int64, len(rows))
	for _, row := range rows {
		known[row.Key] = row.ResourceID
	}
	return known, err
}

// newcomer is the rows of a new resource, all but its ID. Making them is much
// of an import's work, and needs no database.
type newcomer struct {
	resource db.CopyResourcesParams
	seeds    []db.CopySeedsParams
	entry    audit.Entry
}

func (d *Desk) newcomer(by audit.Actor, action string, r Resource) *newcomer {
	return &newcomer{
		resource: db.CopyResourcesParams{
			Title: r.Title, Description: r.Description, Language: r.Language, ISSN: r.ISSN,
			Keywords: r.Keywords, KeywordKeys: postgres.Map(r.Keywords, keywordKey), Note: r.Note,
			CuratorID: postgres.Nullable(r.Curator.ID), Urgent: r.Urgent,
			Proposer: string(r.Proposer), ProposerName: r.ProposerName,
			Selection: string(r.Selection), Reason: r.Reason, PostponedUntil: r.PostponedUntil,
			NominatedBy: postgres.Nullable(by.ID), NominatedAt: d.clock.Now(), Search: r.searchText(),
		},
		seeds: r.seedRows(),
		entry: d.entry(by, action, r, audit.Diff(nil, r.Fields())),
	}
}

// add stores new resources, and gives their IDs.
func add(ctx context.Context, tx pgx.Tx, batch ...*newcomer) ([]int64, error) {
	q := db.New(tx)
	ids, err := q.NewResourceIDs(ctx, int32(len(batch)))
	if err != nil {
		return nil, err
	}
	rows, entries := make([]db.CopyResourcesParams, len(batch)), make([]audit.Entry, len(batch))
	seeds := make([]db.CopySeedsParams, 0, len(batch))
	for i, n := range batch {
		rows[i], entries[i] = n.resource, n.entry
		rows[i].ID, entries[i].Subject.ID = ids[i], ids[i]
		for _, seed := range n.seeds {
			seed.ResourceID = ids[i]
			seeds = append(seeds, seed)
		}
	}
	if _, err := q.CopyResources(ctx, rows); err != nil {
		return nil, err
	}
	if _, err := q.CopySeeds(ctx, seeds); err != nil {
		return nil, err
	}
	return ids, audit.Write(ctx, tx, entries...)
}

// save stores r's details and seeds with their history, if they differ from old's.
func (d *Desk) save(
	ctx context.Context, tx pgx.Tx, by audit.Actor, action string, old, r Resource,
) error {
	changes := audit.Diff(old.Fields(), r.Fields())
	if len(changes) == 0 && r.Curator.ID == old.Curator.ID {
		return nil
	}
	if seedLines(old.Seeds()) != seedLines(r.Seeds()) {
		if err := saveSeeds(ctx, db.New(tx), r); err != nil {
			return err
		}
	}
	if err := saveDetails(ctx, db.New(tx), r); err != nil {
		return err
	}
	return audit.Write(ctx, tx, d.entry(by, action, r, changes))
}

func saveDetails(ctx context.Context, q *db.Queries, r Resource) (err error) {
	var absorbed []byte
	if len(r.Absorbed) > 0 {
		if absorbed, err = json.Marshal(r.Absorbed); err != nil {
			return err
		}
	}
	return q.UpdateResource(ctx, db.UpdateResourceParams{
		ID: r.ID, Title: r.Title, Description: r.Description, Language: r.Language, ISSN: r.ISSN,
		Keywords: r.Keywords, KeywordKeys: postgres.Map(r.Keywords, keywordKey), Note: r.Note,
		CuratorID: postgres.Nullable(r.Curator.ID), Urgent: r.Urgent,
		Proposer: string(r.Proposer), ProposerName: r.ProposerName,
		Absorbed: absorbed, Search: r.searchText(),
	})
}

// seedTaken is a seed that some resource has already.
type seedTaken struct {
	key string
	// owner is the title of that resource, unless it is the one being saved.
	owner string
}

func (s seedTaken) Error() string { return "the seed " + s.key + " is known already" }

func (s seedTaken) problem(field string) fault.Invalid {
	if s.owner == "" {
		return fault.Field(field, "known_address")
	}
	return fault.Field(field, "seed_of_other", s.owner)
}

// saveSeeds goes by index key, so a seed that stays keeps what is known of its site.
func saveSeeds(ctx context.Context, q *db.Queries, r Resource) error {
	if err := q.UnsetMainSeed(ctx, r.ID); err != nil {
		return err
	}
	var keys []string
	for _, row := range r.seedRows() {
		stored, err := q.PutSeed(ctx, db.PutSeedParams(row))
		if err != nil {
			return err
		}
		if stored == 0 {
			owner, err := q.OwnerOfSeed(ctx, row.Key)
			return cmp.Or(err, error(seedTaken{row.Key, owner}))
		}
		if slices.Contains(keys, row.Key) {
			return seedTaken{key: row.Key}
		}
		keys = append(keys, row.Key)
	}
	return q.DeleteSeedsBut(ctx, db.DeleteSeedsButParams{ResourceID: r.ID, Keys: keys})
}

func (r Resource) seedRows() []db.CopySeedsParams {
	rows := postgres.Map(r.Seeds(), func(s Seed) db.CopySeedsParams {
		covering := s.URL.ScopeKeys()
		return db.CopySeedsParams{
			ResourceID: r.ID, URL: s.URL, Scope: s.Kind, StartsOn: s.From, EndsOn: s.Until,
			Key: covering[0], Site: s.URL.Site(), CoveringKeys: covering, ScopeKey: s.OwnKey(),
		}
	})
	rows[0].Main = true
	return rows
}
