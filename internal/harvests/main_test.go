package harvests_test

import (
	"flag"
	"testing"

	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed says otherwise.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	pgtest.Main(m)
}
