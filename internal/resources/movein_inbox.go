package resources

import (
	"context"
	"crypto/rand"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
	"github.com/waadmin/waadmin/internal/system/secret"
)

// Nominate puts a nomination in the inbox, as taken if its address is a seed.
// It gets no language, and so its sender gets no letter.
func (m Mover) Nominate(ctx context.Context, n Nomination) (id int64, err error) {
	defer fault.Wrap(&err, "move in a nomination")
	known, err := findKnown(ctx, m.tx, []string{n.URL.Key()})
	if err != nil {
		return 0, err
	}
	if n.ResourceID = known[n.URL.Key()]; n.ResourceID != 0 {
		n.State = Taken
	}
	n.ID, err = db.New(m.tx).MoveInNomination(ctx, db.MoveInNominationParams{
		TokenHash: secret.Hash(rand.Text()), URL: n.URL, Reason: n.Reason, Proposer: string(n.Proposer),
		Name: n.Name, Email: n.Email, At: n.At, State: string(n.State),
		ResourceID: postgres.Nullable(n.ResourceID),
	})
	if err != nil {
		return 0, err
	}
	entry := m.desk.nominationEntry(accounts.User{}, "nomination.import", n)
	entry.By = m.by
	return n.ID, audit.Write(ctx, m.tx, entry)
}
