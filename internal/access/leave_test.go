package access_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/fault"
)

func TestAFileWithABlockedCaptureMayNotLeave(t *testing.T) {
	f := setup(t)
	harmless := f.capture(home, longAgo)
	allowed := f.Captured(harmless, f.capture(home+"x", today), f.capture(home+"x2", longAgo))
	files := map[string]int64{}
	for _, address := range []string{
		home + "x", "https://WWW.a.cz:8443/X/y", home + "x;v=1?q", home + ";v/x",
		home + ".;v/x", home + "y/..;v/x",
	} {
		files[address] = f.Captured(harmless, f.capture(address, longAgo)).ID
	}
	assert.NoError(t, f.Access.MayLeave(t.Context(), allowed.ID))

	takedown := f.TakeDown(access.Order{URL: "a.cz/x", Until: "2010-01-01"})
	assert.NoError(t, f.Access.MayLeave(t.Context(), allowed.ID))
	for address, id := range files {
		assert.Equal(t, access.Blocked, f.decide(address, longAgo).Level, address)
		assert.ErrorIs(t, f.Access.MayLeave(t.Context(), id), fault.ErrBlocked, address)
	}

	f.lift(takedown)
	assert.NoError(t, f.Access.MayLeave(t.Context(), files[home+"x"]))
}
