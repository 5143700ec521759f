package browsing_test

import (
	"testing"

	"github.com/waadmin/waadmin/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
