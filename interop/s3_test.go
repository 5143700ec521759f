//go:build interop

package interop

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/app/apptest"
	"github.com/waadmin/waadmin/internal/archive/fixity"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/system/store"
	"github.com/waadmin/waadmin/internal/system/store/storetest"
)

const s3Identities = `{"identities": [{"name": "archive",
	"actions": ["Admin", "Read", "Write", "List"],
	"credentials": [{"accessKey": "archive", "secretKey": "hush"}]}]}`

// startSeaweedFS gives a function that makes the address of an empty store.
func startSeaweedFS(t *testing.T) func() string {
	port := freePort(t)
	args := []string{
		"server", "-dir", t.TempDir(), "-ip", "127.0.0.1", "-ip.bind", "127.0.0.1",
		"-master.telemetry=false", "-master.volumeSizeLimitMB=100", "-master.raftHashicorp",
		"-volume.max=30",
		"-volume.preStopSeconds=0",
		"-s3", "-s3.port", port, "-s3.port.iceberg=0", "-s3.config", apptest.WriteFile(
			t, "s3.json", s3Identities,
		),
	}
	for _, name := range []string{
		"master.port", "master.port.grpc", "volume.port", "volume.port.grpc",
		"filer.port", "filer.port.grpc", "s3.port.grpc",
	} {
		args = append(args, "-"+name, freePort(t))
	}
	daemon(t, exec.CommandContext(context.Background(), "weed", args...))
	awaitPort(t, port)
	client, err := minio.New("127.0.0.1:"+port, &minio.Options{
		Creds: credentials.NewStaticV4("archive", "hush", ""),
	})
	require.NoError(t, err)
	require.NoError(t, client.MakeBucket(t.Context(), "archive", minio.MakeBucketOptions{}))
	var stores atomic.Int64
	return func() string {
		return fmt.Sprintf(
			"s3://archive:hush@archive/store%d?endpoint=http://127.0.0.1:%s", stores.Add(1), port,
		)
	}
}

func TestS3(t *testing.T) {
	t.Parallel()
	address := startSeaweedFS(t)
	t.Run("is a store", func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) store.Store {
			s, err := store.Open(address())
			require.NoError(t, err)
			return s
		})
	})
	t.Run("holds an archive, whose flipped byte is repaired", func(t *testing.T) {
		e := apptest.New(t, func(c *app.Config) { c.Store, c.SecondStore = address(), t.TempDir() })
		site := apptest.SampleSites(t)("obec")
		e.Accepted(site)
		e.Harvest(apptest.Definition())
		assert.Positive(
			t, e.AwaitRun(e.Harvest(apptest.Definition())[0].RunID, harvests.Run.Over).Saved,
		)
		home := e.Body(site)

		flipInStore(t, e)
		for _, repairs := range []int64{1, 0} {
			check, err := e.Fixity.Verify(t.Context(), e.Admin, func(fixity.Check) {})
			require.NoError(t, err)
			assert.Equal(t, [2]int64{repairs, 0}, [2]int64{check.Repaired, check.Faults})
		}
		require.NoError(t, os.RemoveAll(e.Config.SecondStore))
		assert.Equal(t, home, e.Body(site))
	})
	t.Run("serves two workers and a reader that share no disk", func(t *testing.T) {
		harvestOnTwoMachines(t, address())
	})
	t.Run("refuses a wrong secret without showing it", func(t *testing.T) {
		e := apptest.New(t, func(c *app.Config) {
			c.Store = strings.Replace(address(), "hush", "wrong", 1)
		})
		err := e.CheckFolders(t.Context())
		require.ErrorContains(t, err, "s3://archive/store")
		assert.NotContains(t, err.Error(), "wrong")
	})
}

func flipInStore(t *testing.T, e *apptest.Env) {
	file, err := e.Archive.File(t.Context(), 1)
	require.NoError(t, err)
	content, err := os.ReadFile(filepath.Join(e.Config.SecondStore, file.Name))
	require.NoError(t, err)
	content[len(content)/2] ^= 1
	sum, err := store.Measure(t.Context(), file.Name, bytes.NewReader(content))
	require.NoError(t, err)
	first, _ := e.Archive.Stores()
	require.NoError(t, first.Replace(t.Context(), sum, bytes.NewReader(content)))
}
