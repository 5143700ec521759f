package spool_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/system/spool"
)

func TestLinesComeBackInOrderAcrossRuns(t *testing.T) {
	t.Parallel()
	sorter, random := spool.NewSorter(t.TempDir()), rand.New(rand.NewPCG(1, 1))
	defer sorter.Discard()
	var want, got []string
	for range 2000 {
		line := fmt.Sprintln(random.IntN(500), strings.Repeat("x", 10_000))
		want = append(want, line)
		require.NoError(t, sorter.Add(line))
	}
	require.NoError(t, sorter.Each(func(line string) error {
		got = append(got, line)
		return nil
	}))
	slices.Sort(want)
	assert.True(t, slices.Equal(want, got))
}
