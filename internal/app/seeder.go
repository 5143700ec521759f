package app

import (
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/waadmin/waadmin/internal/seeder"
)

func (a *App) addSeeder(_ *river.Client[pgx.Tx]) {
	a.Seeder = seeder.New(seeder.Config{
		Pool: a.config.Pool, Clock: a.config.Clock, Accounts: a.Accounts, Resources: a.Resources,
		Contracts: a.Contracts, Access: a.Access, Records: a.Records, Harvests: a.Harvests,
		Quality: a.Quality, Say: a.config.say,
	})
}
