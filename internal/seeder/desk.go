// Package seeder moves a library in from Seeder: it reads a Django dump through
// the desks, keeps the old portal's addresses, and lists the sources on which
// Seeder's state and the contracts disagree.
package seeder

import (
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/access"
	"github.com/waadmin/waadmin/internal/accounts"
	"github.com/waadmin/waadmin/internal/calendar"
	"github.com/waadmin/waadmin/internal/contracts"
	"github.com/waadmin/waadmin/internal/dublincore"
	"github.com/waadmin/waadmin/internal/harvests"
	"github.com/waadmin/waadmin/internal/qa"
	"github.com/waadmin/waadmin/internal/resources"
)

// Config is what the desk works with.
type Config struct {
	Pool      *pgxpool.Pool
	Clock     calendar.Clock
	Accounts  *accounts.Desk
	Resources *resources.Desk
	Contracts *contracts.Desk
	Access    *access.Desk
	Records   *dublincore.Desk
	Harvests  *harvests.Desk
	Quality   *qa.Desk
	// Say gives a text in a language, for the notes that an import writes.
	Say func(lang, key string, args ...any) string
}

// Desk reads Seeder's dumps.
type Desk struct{ c Config }

// New makes the desk.
func New(c Config) *Desk { return &Desk{c} }
