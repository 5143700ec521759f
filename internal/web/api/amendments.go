package api

import (
	"context"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
)

// Amending is the terms that change in a signed contract, and why.
type Amending struct {
	Terms
	Reason     string `json:"reason" required:"true"`
	AddendumOn string `json:"addendum_on" doc:"The day on which an addendum was signed."`
}

// Amendment is an addendum or a correction.
type Amendment struct {
	Number   int      `json:"number,omitempty" doc:"A correction has none."`
	SignedOn string   `json:"signed_on,omitempty"`
	Reason   string   `json:"reason"`
	Changes  []Change `json:"changes"`
	Stamp
}

// Ending declines an unsigned contract, or terminates a signed one.
type Ending struct {
	Reason   string `json:"reason" required:"true"`
	CloseAll bool   `json:"close_all" doc:"Also close the captures that it would keep open."`
}

func (a *api) amendmentOperations() {
	k := a.contract()
	parts(k, k.at("GET amendments", accounts.View, "List its addenda and corrections"),
		a.Contracts.Amendments, func(m contracts.Amendment) Amendment {
			return Amendment{
				m.Number, calendar.Format(m.SignedOn), m.Reason, changesOf(m.Changes), stampOf(m.By, m.At),
			}
		})
	terms := plainly(func(c contracts.Contract) Amending { return Amending{Terms: termsOf(c)} })
	edit(k, k.at("POST addenda", accounts.Contract, "Record an addendum"), terms, a.amend(false))
	edit(k, k.at("POST corrections", accounts.Contract, "Correct it"), terms, a.amend(true))
	act(k, k.at("POST end", accounts.Contract, "Decline or terminate it"), func(
		ctx context.Context, by accounts.User, c contracts.Contract, in Ending,
	) error {
		return a.Contracts.End(ctx, by, c.ID, contracts.Ending{
			Reason: in.Reason, CloseAll: in.CloseAll, Version: c.Version,
		})
	})
}

func (a *api) amend(
	correction bool,
) func(context.Context, accounts.User, contracts.Contract, Amending) error {
	return func(ctx context.Context, by accounts.User, c contracts.Contract, in Amending) error {
		was := termsOf(c)
		err := ineffective{
			"publisher": !correction && in.Publisher != was.Publisher,
			"signed_on": !correction && in.SignedOn != was.SignedOn,
			"licence":   was.Licence == "" && in.Licence+in.LicenceVersion+in.LicenceURL != "",
		}.refuse()
		if err != nil {
			return err
		}
		return a.Contracts.Amend(ctx, by, c.ID, contracts.Amending{
			Terms: in.typed(c.Version), Correction: correction,
			AddendumOn: in.AddendumOn, Reason: in.Reason,
		})
	}
}
