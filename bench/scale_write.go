package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/metadata"
	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/internal/resources"
)

const changeInterval = 2 * time.Second

// writer makes the changes that staff make all day, so that no page is measured at rest.
type writer struct {
	*app.App
	by accounts.User
	// catalogued are the IDs of resources that the portal shows.
	catalogued []string
}

// keepWriting makes each kind of change in turn, until ctx ends.
func (w writer) keepWriting(ctx context.Context) error {
	changes := []func(context.Context, resources.Resource) error{
		w.nominate, w.editSeeds, w.editRecord, w.signContract, w.collect,
	}
	for turn := 0; ; turn++ {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(changeInterval):
		}
		id, _ := strconv.ParseInt(w.catalogued[turn%len(w.catalogued)], 10, 64)
		lasting := context.WithoutCancel(ctx)
		r, err := w.Resources.Resource(lasting, id)
		if err == nil {
			err = changes[turn%len(changes)](lasting, r)
		}
		if err != nil {
			return fmt.Errorf("change resource %d: %w", id, err)
		}
	}
}

func newAddress() string { return "https://" + strings.ToLower(rand.Text()) + ".example/" }

func (w writer) nominate(ctx context.Context, _ resources.Resource) error {
	return postgres.Done(w.Resources.Nominate(ctx, w.by, resources.Details{URL: newAddress()}))
}

func (w writer) editSeeds(ctx context.Context, r resources.Resource) error {
	in := r.SeedsEdit()
	in.Seeds = append(in.Seeds[:1], resources.TypedSeed{URL: newAddress()})
	return w.Resources.EditSeeds(ctx, w.by, r.ID, in)
}

func (w writer) editRecord(ctx context.Context, r resources.Resource) error {
	record, err := w.Records.RecordOf(ctx, r.Object())
	if err != nil {
		return err
	}
	in := record.Edit()
	in.Add(metadata.Statement{Element: metadata.Creator, Text: rand.Text()})
	return w.Records.Save(ctx, w.by, r.Object(), in)
}

func (w writer) signContract(ctx context.Context, r resources.Resource) error {
	return postgres.Done(w.Contracts.Add(ctx, w.by, contracts.Terms{
		Publisher: r.Title, NewPublisher: true, Scopes: contracts.ScopesFor(r),
		Sign: true, SignedOn: calendar.Format(new(time.Now().AddDate(0, 0, -1))),
	}))
}

func (w writer) collect(ctx context.Context, r resources.Resource) error {
	in := resources.Bulk{Action: resources.Collect, Collection: 1 + r.ID%200}
	return w.Resources.ChangeAll(ctx, w.by, []int64{r.ID}, in)
}
