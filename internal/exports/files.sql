-- A readable copy is left out: it holds the records of a file that is listed itself.
-- name: ListWholeFiles :many
WITH matching AS (
    SELECT f.id, f.name, f.size, f.sha256, f.added_at, kind.type,
           r.id AS run_id, r.harvest_id, r.started_at
    FROM archive_files f
    LEFT JOIN run_files rf ON rf.file_id = f.id
    LEFT JOIN runs r ON r.id = rf.run_id
    CROSS JOIN LATERAL (
        SELECT coalesce(substring(lower(f.name COLLATE "default") FROM '\.(arc|wacz)(?:\.gz)?$'), 'warc')::text AS type
    ) kind
    WHERE f.kind = 'archive'
      AND NOT EXISTS (SELECT FROM archive_files original WHERE original.readable_id = f.id)
      AND f.name LIKE @pattern::text AND @type::text IN ('', kind.type)
      AND (coalesce(cardinality(@harvest_ids::bigint[]), 0) = 0 OR r.harvest_id = ANY(@harvest_ids::bigint[]))
      AND (@run_id::bigint = 0 OR r.id = @run_id)
      AND (sqlc.narg(stored_from)::timestamptz IS NULL OR f.added_at >= sqlc.narg(stored_from))
      AND (sqlc.narg(stored_before)::timestamptz IS NULL OR f.added_at < sqlc.narg(stored_before))
      AND (sqlc.narg(started_from)::timestamptz IS NULL OR r.started_at >= sqlc.narg(started_from))
      AND (sqlc.narg(started_before)::timestamptz IS NULL OR r.started_at < sqlc.narg(started_before))
)
SELECT m.*, (SELECT count(*) FROM matching) AS total
FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows::integer OFFSET @skip::integer;
