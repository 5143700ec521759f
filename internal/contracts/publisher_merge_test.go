package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/fault"
)

func TestMergingPublishersLosesNothing(t *testing.T) {
	t.Parallel()
	o, ctx := newOffice(t), t.Context()
	add := func(name, address, note string) contracts.Publisher {
		in := contracts.PublisherDetails{Name: name, Address: address, Note: note}
		p, err := o.Contracts.AddPublisher(ctx, o.officer, in)
		require.NoError(t, err)
		return p
	}
	kept, gone := add("Spolek", "Náves 1", "First."), add("Publisher", "Náves 2", "Second.")
	o.own("Publisher", o.Accepted("held.cz"))
	o.Contract(apptest.Terms("signed.cz"))
	c, token := o.asked(draft("asked.cz"))
	o.note(c, contracts.Noting{Kind: contracts.Note, Text: "Met at a fair."})
	events, contacts := o.timeline(gone.ID), o.contacts(gone.ID)
	history := append(o.Entries(gone.Object()), o.Entries(kept.Object())...)

	assert.ErrorIs(t,
		o.Contracts.MergePublishers(ctx, o.officer, kept.ID, kept.ID), fault.ErrConflict)
	require.NoError(t, o.Contracts.MergePublishers(ctx, o.officer, gone.ID, kept.ID))
	p, err := o.Contracts.PublisherNamed(ctx, "PUBLISHER")
	require.NoError(t, err)
	assert.Equal(t, kept.ID, p.ID)
	assert.EqualValues(t, 2, p.Contracts)
	assert.Equal(t, "Náves 1", p.Address)
	assert.Equal(t, "First.\n\nSecond.\n\nPublisher:\nNáves 2", p.Note)
	assert.Equal(t, events, o.timeline(kept.ID))
	contacts[0].PublisherID = kept.ID
	assert.Equal(t, contacts, o.contacts(kept.ID))
	assert.Subset(t, o.Entries(kept.Object()), history)
	held, err := o.Contracts.ResourcesOf(ctx, kept.ID, 0)
	require.NoError(t, err)
	assert.Len(t, held.Items, 1)

	assert.Equal(t, []int{14}, o.remindFor(14))
	o.agree(token)
}

func TestTheMergeKnowsEveryTableThatRefersToAPublisher(t *testing.T) {
	t.Parallel()
	referring := newOffice(t).column(
		"SELECT conrelid::regclass::text FROM pg_constraint WHERE confrelid = 'publishers'::regclass")
	assert.ElementsMatch(t, []string{"contacts", "contracts", "events", "holdings"}, referring,
		"a new table must be added to the query MovePublisher")
}
