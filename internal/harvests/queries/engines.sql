-- name: ReportEngines :exec
WITH forgotten AS (
    DELETE FROM engine_reports o WHERE o.worker <> @worker AND o.seen_at < sqlc.arg(now)::timestamptz - interval '1 day'
)
INSERT INTO engine_reports (worker, engines, seen_at) VALUES (@worker, @engines, @now)
ON CONFLICT (worker) DO UPDATE SET engines = excluded.engines, seen_at = excluded.seen_at;

-- name: EngineReports :many
SELECT * FROM engine_reports ORDER BY seen_at DESC;

-- name: EngineLoads :many
SELECT (r.settings ->> 'engine')::text AS engine,
    count(*) FILTER (WHERE j.lease_until > @now::timestamptz) AS working,
    count(*) FILTER (WHERE j.lease_until IS NULL OR j.lease_until <= @now) AS waiting,
    coalesce(sum(j.rate) FILTER (WHERE j.lease_until > @now), 0)::float8 AS rate
FROM runs r JOIN crawl_jobs j ON j.run_id = r.id
WHERE r.finished_at IS NULL AND NOT r.paused AND NOT j.done
GROUP BY 1;

-- name: UpdateTemplate :execrows
UPDATE harvest_settings SET heritrix_template = @template, version = version + 1 WHERE version = @version;

-- name: RenameProfile :exec
UPDATE presets SET policy = jsonb_set(policy, '{profile}', to_jsonb(@name::text)) WHERE profile_id = @id::bigint;

-- name: ProfileIsUsed :one
SELECT (EXISTS (SELECT FROM presets WHERE profile_id = @id::bigint) OR EXISTS (
    SELECT FROM runs WHERE finished_at IS NULL AND (settings ->> 'profile_id')::bigint = @id
))::boolean;

-- name: FreeSites :exec
UPDATE crawl_jobs SET sites = '{}' WHERE run_id = $1;
