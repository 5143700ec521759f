package resources

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/waadmin/waadmin/internal/audit"
	"github.com/waadmin/waadmin/internal/fault"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources/db"
)

// ProposalsFrom gives what was sent from the portal under these e-mail addresses.
func (d *Desk) ProposalsFrom(ctx context.Context, emails []string) (_ []Proposal, err error) {
	defer fault.Wrap(&err, "find a person's nominations")
	list, err := nominationsFrom(ctx, d.pool, emails)
	return postgres.Map(list, func(n Nomination) Proposal {
		return Proposal{
			URL: n.URL.String(), Title: n.Title, Reason: n.Reason,
			Proposer: n.Proposer, Name: n.Name, Email: n.Email,
		}
	}), err
}

func nominationsFrom(ctx context.Context, tx db.DBTX, emails []string) ([]Nomination, error) {
	ids, err := db.New(tx).NominationsFrom(ctx, postgres.Map(emails, strings.ToLower))
	if err != nil {
		return nil, err
	}
	return loadNominations(ctx, tx, ids)
}

// ForgetProposer erases who sent the nominations from these e-mail addresses,
// also from the resources that took them.
func (d *Desk) ForgetProposer(ctx context.Context, tx pgx.Tx, emails []string) (err error) {
	defer fault.Wrap(&err, "erase a person's nominations")
	list, err := nominationsFrom(ctx, tx, emails)
	if err != nil {
		return err
	}
	for _, n := range list {
		if err := db.New(tx).ForgetNominator(ctx, n.ID); err != nil {
			return err
		}
		if n.ResourceID != 0 && n.Name != "" {
			if err := forgetName(ctx, tx, n.ResourceID, n.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

func forgetName(ctx context.Context, tx pgx.Tx, id int64, name string) error {
	erase := func(field, value string) string {
		if field == "proposer_name" && value == oneLine(name) {
			return audit.Erased
		}
		return value
	}
	r, err := postgres.One(lock(ctx, tx, id))
	if err != nil {
		return err
	}
	r.ProposerName = erase("proposer_name", r.ProposerName)
	for _, other := range r.Absorbed {
		for i, field := range other.Fields {
			other.Fields[i][1] = erase(field[0], field[1])
		}
	}
	if err := saveDetails(ctx, db.New(tx), r); err != nil {
		return err
	}
	return audit.Rewrite(ctx, tx, audit.Resource, []int64{id}, erase)
}
