-- name: InsertCheck :exec
WITH own AS (UPDATE assessments a SET own = @verdict, looked_at = @at::timestamptz WHERE a.result_id = @id)
INSERT INTO checks (result_id, verdict, comment, user_id, at, in_order)
VALUES (@id, @verdict, @comment, @user_id, @at, @in_order);

-- name: ChecksOf :many
SELECT c.*, coalesce(nullif(u.full_name, ''), u.name, '@command')::text AS checker
FROM checks c LEFT JOIN users u ON u.id = c.user_id
WHERE c.result_id = $1
ORDER BY c.id DESC;

-- name: Settings :one
SELECT thresholds, months, visual_pages, version FROM quality_settings;

-- name: UpdateSettings :execrows
UPDATE quality_settings SET thresholds = @thresholds, months = @months::bigint,
    visual_pages = @visual_pages::bigint, version = version + 1
WHERE version = @version;

-- name: Norms :one
SELECT * FROM quality_norms WHERE resource_id = $1;

-- name: SaveNorms :execrows
INSERT INTO quality_norms AS n (resource_id, thresholds, accepted, version)
VALUES (@resource_id, @thresholds, @accepted, 1)
ON CONFLICT (resource_id) DO UPDATE
SET thresholds = excluded.thresholds, accepted = excluded.accepted, version = n.version + 1
WHERE n.version = @version;

-- name: VerdictsOfRuns :many
SELECT of_id AS run_id, key AS verdict, sum(n)::bigint AS count FROM tallies
WHERE name = 'verdict' AND of_id = ANY(@run_ids::bigint[])
GROUP BY 1, 2 HAVING sum(n) > 0;

-- name: KindsOfRuns :many
SELECT of_id AS run_id, key AS kind, sum(n)::bigint AS count FROM tallies
WHERE name = 'finding' AND of_id = ANY(@run_ids::bigint[])
GROUP BY 1, 2 HAVING sum(n) > 0
ORDER BY 3 DESC, key COLLATE "C";

-- name: LatestRuns :many
SELECT id FROM runs
WHERE finished_at IS NOT NULL AND purpose NOT IN ('patch', 'mend', 'recording')
  AND @harvest_id::bigint IN (0, harvest_id)
ORDER BY id DESC
LIMIT @max_rows;
