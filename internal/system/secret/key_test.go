package secret_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/secret"
)

func TestWhatIsSealedOpensOnlyWithItsKeyAndPurpose(t *testing.T) {
	t.Parallel()
	key := secret.KeyFile(filepath.Join(t.TempDir(), "key"))
	other := secret.KeyFile(filepath.Join(t.TempDir(), "key"))
	sealed, err := key.Seal([]byte("a cookie"), "profile 1")
	require.NoError(t, err)
	assert.NotContains(t, string(sealed), "cookie")
	plain, err := key.Open(sealed, "profile 1")
	require.NoError(t, err)
	assert.Equal(t, "a cookie", string(plain))

	_, err = key.Open(sealed, "profile 2")
	assert.Error(t, err)
	_, err = other.Open(sealed, "profile 1")
	assert.ErrorContains(t, err, string(other))
	info, err := os.Stat(string(key))
	require.NoError(t, err)
	assert.Zero(t, info.Mode()&0o077)
}
