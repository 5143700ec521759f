-- name: PutRecord :one
-- No row comes back if the stored version is not the one that was edited.
INSERT INTO records AS r (resource_id, state, statements, title, search, changed_at)
VALUES (@resource_id, @state, @statements, @title, @search, @changed_at)
ON CONFLICT (resource_id) DO UPDATE
SET state = excluded.state, statements = excluded.statements, title = excluded.title,
    search = excluded.search, changed_at = excluded.changed_at, version = r.version + 1
WHERE r.version = @version
RETURNING id;

-- name: RecordOf :one
SELECT * FROM records WHERE resource_id = $1;

-- name: RecordsByID :many
SELECT * FROM records WHERE id = ANY(@ids::bigint[]) ORDER BY array_position(@ids::bigint[], id);

-- name: ListRecords :many
WITH matching AS NOT MATERIALIZED (
    SELECT r.id, r.title FROM records r
    WHERE @state::text IN ('', r.state) AND r.search LIKE ALL(@patterns::text[])
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0
   OR (m.title, m.id) > (SELECT a.title, a.id FROM records a WHERE a.id = @after)
ORDER BY m.title, m.id
LIMIT @max_rows;

-- name: ListUncatalogued :many
WITH matching AS (
    SELECT r.id FROM resources r
    WHERE r.selection = 'accepted'
      AND NOT EXISTS (SELECT FROM records c WHERE c.resource_id = r.id AND c.state = 'published')
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: DeleteRecord :exec
DELETE FROM records WHERE resource_id = $1;
