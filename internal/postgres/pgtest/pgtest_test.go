package pgtest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestEachDatabaseIsMigratedAndSeparate(t *testing.T) {
	t.Parallel()
	for range 2 {
		_, err := pgtest.New(t).Exec(t.Context(),
			"CREATE TABLE mine AS SELECT users.id FROM users, river_job")
		require.NoError(t, err)
	}
}

func TestAPanicLeavesNoServerOrFolderBehind(t *testing.T) {
	t.Parallel()
	if os.Getenv("PGTEST_PANIC") != "" {
		panic("folder=" + pgtest.New(t).Config().ConnConfig.Host + "\n")
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "PGTEST_PANIC=1")
	out, err := cmd.CombinedOutput()
	require.Error(t, err)
	_, rest, found := strings.Cut(string(out), "folder=")
	require.True(t, found, string(out))
	folder, _, _ := strings.Cut(rest, "/data\n")

	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.NoDirExists(t, folder)
	}, 30*time.Second, 20*time.Millisecond)
}
