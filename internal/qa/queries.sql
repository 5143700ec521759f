-- name: InsertCheck :exec
INSERT INTO checks (result_id, verdict, comment, user_id, at) VALUES ($1, $2, $3, $4, $5);

-- name: LockResult :exec
SELECT FROM results WHERE id = $1 FOR NO KEY UPDATE;

-- name: ChecksOf :many
SELECT c.*, coalesce(nullif(u.full_name, ''), u.name, '@command')::text AS checker
FROM checks c LEFT JOIN users u ON u.id = c.user_id
WHERE c.result_id = $1
ORDER BY c.id DESC;

-- name: LatestVerdicts :many
SELECT DISTINCT ON (result_id) result_id, verdict FROM checks
WHERE result_id = ANY(@result_ids::bigint[])
ORDER BY result_id, id DESC;

-- name: ListResults :many
-- A seed that was cancelled before its first document has nothing to check, and
-- nobody checks a whole national domain by hand.
WITH matching AS (
    SELECT x.id FROM results x
    WHERE x.stop <> '' AND (x.stop <> 'cancelled' OR x.documents > 0)
      AND (x.resource_id IS NOT NULL OR x.run_id NOT IN (SELECT r.id FROM runs r WHERE r.priority = 3))
      AND @verdict::text = coalesce((
          SELECT c.verdict FROM checks c WHERE c.result_id = x.id ORDER BY c.id DESC LIMIT 1
      ), '')
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;
