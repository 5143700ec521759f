package postgres_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const recordsAtSchema11 = `
INSERT INTO resources (title, note, selection, nominated_at, search)
VALUES ('A', '', 'accepted', now(), 'a');
INSERT INTO records (resource_id, state, statements, title, search, changed_at, version)
VALUES (1, 'published', '[{"element":"title","text":"A"},{"element":"subject","text":"Čáp"}]',
	'A', 'a', now(), 3);
CREATE TABLE earlier AS SELECT id, to_jsonb(r) AS whole FROM records r`

func TestAnUpgradeKeepsRecordsWhole(t *testing.T) {
	t.Parallel()
	old, upgrade := atSchema(t, 11)
	execute(t, old, recordsAtSchema11)

	pool := upgrade()
	assert.Equal(t, []string{"resource/1"},
		column(
			t, pool, "SELECT name FROM records r JOIN earlier USING (id) WHERE to_jsonb(r) @> whole",
		))
	assert.Equal(t, []string{"3"}, column(t, pool, "SELECT version::text FROM record_versions"))
	assert.Equal(t, []string{"čáp"}, column(t, pool, "SELECT key FROM record_terms"))
	assert.Equal(t, []string{"26"}, column(t, pool, "SELECT count(*)::text FROM subjects"))
}
