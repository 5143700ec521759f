package postgres_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const captureAtSchema13 = `
INSERT INTO archive_files (name, kind, size, sha256, captures, damage, added_at)
VALUES ('a.warc', 'archive', 9, repeat('a', 64), 1, 'offset 5: cut', now()),
    ('a.log', 'log', 9, repeat('b', 64), 0, '', now());
INSERT INTO captures VALUES (now(), 1, 2, 3, 200, false, 'cz,a)/', 'http://a.cz/', 'a/b', 'sha1:X');
CREATE TABLE earlier AS SELECT to_jsonb(c) AS whole FROM captures c`

func TestAnUpgradeKeepsCapturesAndHasTheirFilesIndexedAgain(t *testing.T) {
	t.Parallel()
	old, upgrade := atSchema(t, 13)
	execute(t, old, captureAtSchema13)

	pool := upgrade()
	assert.Equal(t, []string{"http://a.cz/"},
		column(t, pool, "SELECT url FROM captures c, earlier WHERE to_jsonb(c) @> whole"))
	assert.Equal(t, []string{"a.warc"}, column(t, pool, "SELECT name FROM archive_files WHERE stale"))
}
