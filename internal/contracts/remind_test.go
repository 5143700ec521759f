package contracts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/contracts"
)

func TestRemindersGoOnceOnTheDaysOfTheSetting(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.asked(draft("a.cz"))
	assert.Equal(t, []int{14, 28, 42}, o.remindFor(60))

	o.configure(func(s *contracts.Settings) { s.ReminderDays = "10; 3" })
	o.asked(draft("b.cz"))
	assert.Equal(t, []int{3, 10}, o.remindFor(15))

	o.configure(func(s *contracts.Settings) { s.ReminderDays = "" })
	o.asked(draft("c.cz"))
	assert.Empty(t, o.remindFor(15))
}

func TestReminderDaysMustBeDays(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	settings, err := o.Contracts.Settings(t.Context())
	require.NoError(t, err)
	for _, settings.ReminderDays = range []string{"0", "-1", "weekly", "14, 400"} {
		err := o.Contracts.Configure(t.Context(), o.officer, settings)
		assert.Contains(t, apptest.Problems(t, err), "reminder_days", settings.ReminderDays)
	}
}

func TestAfterAnOutageSeveralServersWriteOneReminder(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.asked(draft("a.cz"))
	o.wait(30)
	var servers errgroup.Group
	for range 4 {
		servers.Go(func() error { return o.Contracts.Remind(t.Context()) })
	}
	require.NoError(t, servers.Wait())
	o.letter()
	assert.Equal(t, []int{12}, o.remindFor(15))
}

func TestReminderDaysCountFromTheDayThatTheRequestLeft(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.smtp.Defer(true)
	o.ask(o.Contract(draft("a.cz")))
	assert.Empty(t, o.remindFor(15))
	o.smtp.Defer(false)
	assert.Equal(t, []int{1, 15}, o.remindFor(16))
}

func TestRemindersStop(t *testing.T) {
	t.Parallel()
	type contract = contracts.Contract
	for cause, stop := range map[string]func(*office, contract){
		"at a reply": func(o *office, c contract) {
			o.note(c, contracts.Noting{Kind: contracts.Reply, Contract: c.ID})
		},
		"at a returned letter": func(o *office, c contract) {
			o.note(c, contracts.Noting{Kind: contracts.Bounce})
		},
		"at a refusal": func(o *office, c contract) { o.End(c) },
		"at a signature": func(o *office, c contract) {
			in := c.Terms()
			in.Sign, in.SignedOn = true, "2026-06-20"
			require.NoError(o.t, o.Contracts.Edit(o.t.Context(), o.officer, c.ID, in))
		},
		"when the contact is removed": func(o *office, c contract) {
			id := o.contacts(c.PublisherID)[0].ID
			require.NoError(o.t, o.Contracts.RemoveContact(o.t.Context(), o.officer, c.PublisherID, id))
		},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			c, _ := o.asked(draft("a.cz"))
			o.wait(14)
			require.NoError(t, o.Contracts.Remind(t.Context()))
			stop(o, c)
			assert.Empty(t, o.remindFor(15), "nor does the one in the outbox go")
		})
	}
}

func TestARefusedAddressIsNotWrittenToAgain(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, _ := o.asked(draft("a.cz"))
	o.smtp.Refuse(editorEmail)
	o.remindFor(30)
	assert.Len(t, o.timeline(c.PublisherID), 2, "the request, and the reminder that was refused")
	request, err := o.Contracts.Request(t.Context(), c.ID)
	require.NoError(t, err)
	assert.True(t, request.Undelivered)
	assert.Nil(t, request.NextReminder)

	o.ask(c, func(in *contracts.Asking) { in.Email = "office@publisher.example" })
	o.letter()
	assert.Equal(t, []int{14}, o.remindFor(14))
}

func TestACallOrANoteStopsNoReminder(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	c, _ := o.asked(draft("a.cz"))
	o.note(c, contracts.Noting{Kind: contracts.Call, Contract: c.ID})
	o.note(c, contracts.Noting{Kind: contracts.Note, Text: "On leave."})
	assert.Equal(t, []int{14}, o.remindFor(14))
}
