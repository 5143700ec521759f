// Package doctor checks what an archive needs from its machine and its neighbours, and says
// how to mend it. It makes and migrates nothing, stores nothing, and sends no mail.
package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/waadmin/waadmin/internal/app"
	"github.com/waadmin/waadmin/internal/postgres"
)

// State is how a check came out.
type State string

// A warning is for what works now, or is not needed for the main job.
const (
	OK      State = "ok"
	Warning State = "warning"
	Failure State = "failure"
)

// Finding is the outcome of one check.
type Finding struct {
	Check  string `json:"check"`
	State  State  `json:"state"`
	Detail string `json:"detail"`
	Mend   string `json:"mend,omitempty"`
}

// Config is the archive's settings. Its Pool is not used, and its Chromium may name a
// program that is missing.
type Config struct {
	app.Config
	Database postgres.Config
	// NoChromium says that the operator wants none.
	NoChromium bool
	// Bytes puts a size into words.
	Bytes func(int64) string
}

type exam struct {
	Config
	// pool is nil unless the database holds an archive of this binary's schema.
	pool *pgxpool.Pool
	tell func(Finding)
}

// patience is for each check, so that one silent server does not hold up the others.
const patience = 45 * time.Second

// Examine tells each finding as it is made.
func Examine(ctx context.Context, c Config, tell func(Finding)) error {
	e := &exam{Config: c, tell: tell}
	db := e.database(ctx)
	for _, check := range []func(context.Context){
		e.stores, e.inPlace, e.disks, e.key, e.search, e.mail, e.chromium, e.engines,
	} {
		if ctx.Err() == nil {
			limited, cancel := context.WithTimeout(ctx, patience)
			check(limited)
			cancel()
		}
	}
	if db != nil {
		return db.Close()
	}
	return nil
}

func (e *exam) ok(check, format string, args ...any) {
	e.tell(Finding{Check: check, State: OK, Detail: fmt.Sprintf(format, args...)})
}

// caveat ends a finding that could not be held against what the database knows.
func (e *exam) caveat() string {
	if e.pool == nil {
		return " (not compared with the database)"
	}
	return ""
}

func (e *exam) warn(check string, detail any, mend string) {
	e.tell(Finding{check, Warning, fmt.Sprint(detail), mend})
}

func (e *exam) fail(check string, detail any, mend string) {
	e.tell(Finding{check, Failure, fmt.Sprint(detail), mend})
}
