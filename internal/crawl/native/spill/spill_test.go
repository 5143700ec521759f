package spill_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/crawl/native/spill"
)

func setup(t *testing.T) (*spill.File, *rand.Rand) {
	t.Helper()
	t.Parallel()
	file, err := spill.Open(t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file, rand.New(rand.NewPCG(1, 2))
}

func TestATableBehavesLikeAMap(t *testing.T) {
	file, random := setup(t)
	table, model := file.Table(), map[uint64]byte{}
	for range 50_000 {
		key, value := random.Uint64N(60_000), byte(random.Uint32())
		table.Set(key, value)
		model[key] = value
	}
	for key := range uint64(60_000) {
		if got := table.Get(key); got != model[key] {
			t.Fatalf("key %d is %d, not %d", key, got, model[key])
		}
	}
	assert.NoError(t, file.Err())
}

func TestQueuesInOneFileKeepTheirOrder(t *testing.T) {
	file, random := setup(t)
	queues, models := []spill.Queue{file.Queue(), file.Queue()}, make([][][]byte, 2)
	for step := range 20_000 {
		i := random.IntN(2)
		if random.IntN(20_000) > step {
			record := bytes.Repeat([]byte{byte(step)}, random.IntN(1<<random.IntN(15)))
			queues[i].Push(record)
			models[i] = append(models[i], record)
		} else if record, ok := queues[i].Pop(); ok {
			require.True(t, bytes.Equal(models[i][0], record), step)
			models[i] = models[i][1:]
		}
		require.EqualValues(t, len(models[i]), queues[i].Len())
	}
}

func TestAFaultOfTheDiskIsRemembered(t *testing.T) {
	file, _ := setup(t)
	queue, table := file.Queue(), file.Table()
	queue.Push(make([]byte, 10_000))
	require.NoError(t, file.Close())
	_, ok := queue.Pop()
	table.Set(1, 1)
	assert.False(t, ok)
	assert.ErrorIs(t, file.Err(), os.ErrClosed)
}
