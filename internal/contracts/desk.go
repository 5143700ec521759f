// Package contracts is the contracts desk: publishers, their contacts, and
// what they have agreed to.
package contracts

import (
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/resources"
)

// Desk manages publishers and contracts.
type Desk struct {
	pool      *pgxpool.Pool
	clock     calendar.Clock
	resources *resources.Desk
}

// New makes the desk.
func New(pool *pgxpool.Pool, clock calendar.Clock, selection *resources.Desk) *Desk {
	return &Desk{pool: pool, clock: clock, resources: selection}
}
