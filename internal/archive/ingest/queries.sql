-- name: AddIngest :one
INSERT INTO ingests (origin, source, size, modified_ns, in_place, state, name, sha256, file_id, cause, detail, actor, offered_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
RETURNING id;

-- name: SettleIngest :exec
UPDATE ingests SET state = @state, file_id = @file_id, cause = @cause, detail = @detail
WHERE id = @id AND state = 'stored';

-- name: NoteProgress :exec
UPDATE ingests SET indexed = @indexed WHERE id = @id;

-- name: EarlierIngest :one
SELECT i.id FROM ingests i
WHERE i.source = @source AND i.size = @size AND i.modified_ns = @modified_ns AND i.in_place = @in_place
  AND NOT EXISTS (
    SELECT FROM fixity_findings f
    WHERE f.file_id = i.file_id AND f.found_at >= i.offered_at AND NOT f.repaired AND f.kind <> 'orphans'
  )
ORDER BY i.id DESC
LIMIT 1;

-- name: StoredIngests :many
SELECT id FROM ingests WHERE state = 'stored' ORDER BY id;

-- name: NameIsTaken :one
SELECT (EXISTS (SELECT FROM archive_files f WHERE f.name = @name)
    OR EXISTS (SELECT FROM ingests i WHERE i.name = @name AND i.state = 'stored' AND i.sha256 <> @sha256))::boolean;

-- name: LockContent :exec
SELECT pg_advisory_xact_lock(hashtextextended(@sha256::text, 0));

-- name: IngestsByID :many
SELECT * FROM ingests WHERE id = ANY(@ids::bigint[]) ORDER BY array_position(@ids::bigint[], id);

-- name: ListIngests :many
WITH matching AS (SELECT id FROM ingests WHERE @state::text IN ('', state))
SELECT m.id, (SELECT count(*) FROM matching) AS total
FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: CountIngests :many
SELECT state, count(*) FROM ingests GROUP BY state;
