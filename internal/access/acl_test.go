package access_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/format/acl"
)

// export gives the file's text, and the causes of its losses by the name of each rule.
func (f fixture) export() (string, map[string][]acl.Cause) {
	file, err := f.Access.ACL(f.t.Context())
	require.NoError(f.t, err)
	var text strings.Builder
	_, err = file.WriteTo(&text)
	require.NoError(f.t, err)
	losses := map[string][]acl.Cause{}
	for _, l := range file.Losses {
		losses[l.Name] = append(losses[l.Name], l.Cause)
	}
	return text.String(), losses
}

func TestTheACLFileOpensOnlyWhatIsOpenToday(t *testing.T) {
	f := setup(t)
	f.sign(excluding("a.cz/private"))
	f.hold("held.cz")
	f.sign(blanket)
	f.TakeDown(access.Order{URL: "blocked.cz"})
	f.lift(f.TakeDown(access.Order{URL: "lifted.cz"}))
	f.End(f.sign(over("ended.cz")))
	f.sign(over("future.cz"), startingOn("2026-07-01"), endingOn("2026-12-31"), keepOpen)
	f.sign(over("draft.cz"), keepOpen, func(t *contracts.Terms) { t.Sign = false })

	text, losses := f.export()
	assert.Regexp(t, `cz,a\)\S* - {"access": "allow"}`, text)
	assert.Regexp(t, `cz,a\)/private\S* - {"access": "block"}`, text)
	assert.Regexp(t, `cz,held\)\S* - {"access": "allow"}`, text)
	assert.Regexp(t, `cz,blocked\)\S* - {"access": "exclude"}`, text)
	assert.NotRegexp(t, "lifted|ended|future|draft", text)
	assert.Empty(t, losses)
}

func TestTheACLFileClosesByDateAndSaysSo(t *testing.T) {
	f := setup(t)
	embargoed := f.sign(embargo("6"))
	kept := f.sign(over("kept.cz"), endingOn("2026-05-31"), keepOpen)
	both := f.sign(over("both.cz"), endingOn("2026-05-31"), keepOpen, embargo("6"))

	text, losses := f.export()
	assert.Regexp(t, `cz,a\)\S* - {"access": "block", "after": "20251215105959"}`, text)
	assert.Regexp(t, `cz,kept\)\S* - {"access": "block", "after": "20260531215959"}`, text)
	assert.Regexp(t, `cz,both\)\S* - {"access": "block", "after": "20251215105959"}`, text)
	assert.Equal(t, map[string][]acl.Cause{
		embargoed.Number: {acl.Dated}, kept.Number: {acl.Dated}, both.Number: {acl.Dated},
	}, losses)
}

func TestTheACLFileWidensARangeOfDatesAndSaysSo(t *testing.T) {
	f := setup(t)
	f.sign()
	id := f.TakeDown(access.Order{URL: "a.cz", From: "2024-03-01", Until: "2024-03-31"})

	text, losses := f.export()
	assert.Regexp(t, `cz,a\)\S* - {"access": "exclude", "before": "20240331220000"}`, text)
	assert.Contains(t, losses[fmt.Sprint("#", id)], acl.SeveralDates)
}
