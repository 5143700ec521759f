package reach_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/reach"
)

func TestLookupAsksNobodyWhenOnlyLoopbackIsAllowed(t *testing.T) {
	t.Parallel()
	guard, err := reach.Parse([]string{"127.0.0.0/8"})
	require.NoError(t, err)
	for host, want := range map[string]string{
		"obec.localhost": "127.0.0.1", "::ffff:127.0.0.2": "127.0.0.2",
	} {
		addrs, err := guard.Lookup(t.Context(), host)
		require.NoError(t, err)
		assert.Equal(t, want, addrs[0].String())
	}
	_, err = guard.Lookup(t.Context(), "obec.invalid")
	assert.ErrorIs(t, err, reach.ErrRefused)
}
