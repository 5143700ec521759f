package app

import (
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

func (a *App) addSeeder(_ *river.Client[pgx.Tx]) {}
