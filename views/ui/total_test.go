package ui_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/waadmin/waadmin/internal/postgres"
	"github.com/waadmin/waadmin/views/ui"
)

func TestATotalAtWhichCountingStoppedIsNotGivenAsExact(t *testing.T) {
	ctx := t.Context()
	assert.Equal(t, "500+ in all", ui.WithAmount(ctx, "list.total", postgres.Many))
	assert.Equal(t, "1,501 in all", ui.WithAmount(ctx, "list.total", 1501))
	assert.Equal(t, "Hundreds more, at least", ui.Rest(ctx, postgres.Many, 5))
	assert.Equal(t, "495 more", ui.Rest(ctx, 500, 5))
}
