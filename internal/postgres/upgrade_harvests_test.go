package postgres_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const runAtSchema12 = `
INSERT INTO harvests (name, kind, all_accepted, scope, settings)
VALUES ('H', 'domain', false, '', '{"max_documents": 7}');
INSERT INTO harvest_seeds VALUES (1, 1, 'http://a.cz/', 'domain', 'cz,a)/', 'a.cz');
INSERT INTO runs (harvest_id, number, state, settings, checksum, started_at, finished_at)
VALUES (1, 1, 'cancelled', '{}', 'sum', now(), now());
INSERT INTO crawl_jobs (run_id, number, done) VALUES (1, 1, true);
INSERT INTO results (run_id, job, url, scope, documents, live_stop, kept)
VALUES (1, 1, 'http://a.cz/', 'domain', 5, 'cancelled', '{"stop": "cancelled", "failed": 2}');
CREATE TABLE earlier AS SELECT id, to_jsonb(r) AS whole FROM results r`

func TestAnUpgradeKeepsRunsWithTheirFigures(t *testing.T) {
	t.Parallel()
	old, upgrade := atSchema(t, 12)
	execute(t, old, runAtSchema12)

	pool := upgrade()
	for query, want := range map[string]string{
		"SELECT key FROM results r JOIN earlier USING (id) WHERE to_jsonb(r) @> whole": "cz,a)/",

		"SELECT concat_ws(' ', sites, seeds, documents, failed) FROM crawl_jobs":    "{a.cz} 1 5 2",
		"SELECT concat_ws(' ', listed, settings ->> 'max_documents') FROM harvests": "1 7",
		"SELECT stop FROM runs": "cancelled",
	} {
		assert.Equal(t, []string{want}, column(t, pool, query))
	}
}
