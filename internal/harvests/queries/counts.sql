-- name: RunCounts :many
SELECT (CASE WHEN paused AND state = 'running' THEN 'paused' ELSE state END)::text AS state,
    count(*) AS runs
FROM runs GROUP BY 1;
