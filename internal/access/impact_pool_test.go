package access_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/app"
)

func TestManyRehearsalsAtOnceDoNotUseUpThePool(t *testing.T) {
	f := setup(t)
	f.smallArchive()
	config, small := f.Config, f.Config.Pool.Config()
	small.MaxConns = 4
	var err error
	config.Pool, err = pgxpool.NewWithConfig(t.Context(), small)
	require.NoError(t, err)
	defer config.Pool.Close()
	server, err := app.New(config)
	require.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // Only ends a test that hangs.
	defer cancel()
	var all sync.WaitGroup
	for range 12 {
		all.Go(func() {
			impact, err := server.Access.Weigh(ctx, f.ordering(access.Order{URL: "b.cz"}))
			assert.NoError(t, err)
			assert.Equal(t, access.Impact{Closes: share(1)}, impact)
		})
	}
	all.Wait()
}
