package chromium

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStartRemovesOnlyTheHomesOfDeadPrograms(t *testing.T) {
	t.Parallel()
	parent := t.TempDir()
	living, end, err := makeHome(parent)
	require.NoError(t, err)
	dead, other := filepath.Join(parent, homePrefix+"1"), filepath.Join(parent, homePrefix+"work")
	require.NoError(t, os.Mkdir(other, 0o700))
	require.NoError(t, os.Mkdir(dead, 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dead, lockName), nil, 0o600))

	_, endNext, err := makeHome(parent)
	require.NoError(t, err)
	defer endNext()
	assert.NoDirExists(t, dead)
	assert.DirExists(t, other)
	assert.DirExists(t, living)
	end()
	assert.NoDirExists(t, living)
}
