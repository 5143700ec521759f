-- name: LockRun :one
SELECT state, stop, priority FROM runs WHERE id = $1 FOR NO KEY UPDATE;

-- name: MarkCancelling :exec
UPDATE runs SET state = 'cancelling', stop = @stop, paused = false WHERE id = @id;

-- name: EndRun :execrows
UPDATE runs r
SET finished_at = @now::timestamptz, paused = false, continues = r.continues AND r.state = 'running', state = CASE
    WHEN r.stop = 'cancelled' THEN 'cancelled'
    WHEN EXISTS (SELECT FROM crawl_jobs j WHERE j.run_id = r.id AND j.trouble <> '') THEN 'failed'
    ELSE 'finished' END
WHERE r.id = @id AND r.finished_at IS NULL
  AND NOT EXISTS (SELECT FROM crawl_jobs j WHERE j.run_id = r.id AND NOT j.done);

-- name: RunsByID :many
SELECT sqlc.embed(r), h.name AS harvest, h.kind, t.seeds, t.seeds_done, t.documents, t.bytes, t.queued, t.failed,
    t.jobs, t.jobs_done, t.working, t.rate, t.byte_rate, t.remaining, t.trouble, t.waits, s.revisits, s.saved,
    coalesce((SELECT max(n.id) FROM runs n WHERE n.follows_id = r.id AND n.purpose = 'step'), 0)::bigint AS next_id
FROM runs r
JOIN harvests h ON h.id = r.harvest_id
JOIN (
    SELECT j.run_id, sum(j.seeds)::bigint AS seeds, sum(j.seeds_done)::bigint AS seeds_done,
        sum(j.documents)::bigint AS documents, sum(j.bytes)::bigint AS bytes, sum(j.queued)::bigint AS queued,
        sum(j.failed)::bigint AS failed, count(*) AS jobs, count(*) FILTER (WHERE j.done) AS jobs_done,
        count(*) FILTER (WHERE j.lease_until > @now::timestamptz) AS working,
        coalesce(sum(j.rate) FILTER (WHERE j.lease_until > @now), 0)::float8 AS rate,
        coalesce(sum(j.byte_rate) FILTER (WHERE j.lease_until > @now), 0)::float8 AS byte_rate,
        sum(CASE WHEN j.done THEN 0 WHEN j.documents = 0 THEN j.expected ELSE j.queued END)::bigint AS remaining,
        max(j.trouble)::text AS trouble,
        coalesce(max(j.waits_for || ' ' || j.wait_detail) FILTER (
            WHERE j.waits_for <> '' AND NOT j.done AND j.rate = 0
        ), '')::text AS waits
    FROM crawl_jobs j WHERE j.run_id = ANY(@ids::bigint[]) GROUP BY j.run_id
) t ON t.run_id = r.id
CROSS JOIN LATERAL (
    SELECT coalesce(sum(f.revisits), 0)::bigint AS revisits, coalesce(sum(f.saved), 0)::bigint AS saved
    FROM run_files f WHERE f.run_id = r.id
) s
ORDER BY array_position(@ids::bigint[], r.id);

-- name: ListRuns :many
WITH matching AS (
    SELECT r.id FROM runs r
    WHERE @harvest_id::bigint IN (0, r.harvest_id)
      AND (NOT @unfinished::boolean OR r.finished_at IS NULL)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: ResultsByID :many
SELECT sqlc.embed(x), r.started_at, r.purpose, h.name AS harvest, h.kind, coalesce(s.title, '')::text AS title,
    (j.lease_until IS NOT NULL)::boolean AS at_work
FROM results x
JOIN crawl_jobs j ON j.run_id = x.run_id AND j.number = x.job
JOIN runs r ON r.id = x.run_id
JOIN harvests h ON h.id = r.harvest_id
LEFT JOIN resources s ON s.id = x.resource_id
WHERE x.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], x.id);

-- name: ResultIDsOfRun :many
-- A seed that a later step took again is left to that one.
SELECT x.id FROM results x
WHERE x.run_id = @run_id AND NOT EXISTS (
    SELECT FROM results y WHERE y.key = x.key AND y.run_id = @next_id AND y.url = x.url AND y.scope = x.scope
)
ORDER BY x.id;

-- name: ListResultsOfResource :many
SELECT x.id, (SELECT count(*) FROM results c WHERE c.resource_id = @resource_id::bigint) AS total
FROM results x
WHERE x.resource_id = @resource_id::bigint AND (@after::bigint = 0 OR x.id < @after)
ORDER BY x.id DESC
LIMIT @max_rows;

-- name: ListRunFiles :many
SELECT f.file_id AS id, (SELECT count(*) FROM run_files c WHERE c.run_id = @run_id) AS total
FROM run_files f
WHERE f.run_id = @run_id AND f.file_id > @after
ORDER BY f.file_id
LIMIT @max_rows;

-- name: InsertRunFile :exec
INSERT INTO run_files (run_id, file_id, revisits, saved)
SELECT @run_id, @file_id, coalesce(sum(g.revisits), 0), coalesce(sum(g.saved), 0)
FROM file_figures g WHERE g.file_id = @file_id
ON CONFLICT DO NOTHING;

-- name: FileOfRun :one
SELECT a.name FROM run_files f JOIN archive_files a ON a.id = f.file_id
WHERE f.run_id = $1 AND f.file_id = $2;

-- name: SetPaused :execrows
UPDATE runs SET paused = @paused WHERE id = @id AND state = 'running' AND paused <> @paused;

-- name: AddExclusion :execrows
UPDATE runs SET exclusions = exclusions || @rule::text
WHERE id = @id AND finished_at IS NULL AND NOT @rule::text = ANY(exclusions);

-- name: MarkTroubled :execrows
UPDATE runs SET troubled = true WHERE id = $1 AND NOT troubled;

-- name: LogsOfRun :many
SELECT a.id, a.name FROM run_files f JOIN archive_files a ON a.id = f.file_id
WHERE f.run_id = @run_id AND a.kind = 'log' AND (@first::bigint = 0 OR a.id <= @first)
ORDER BY a.id DESC
LIMIT @max_rows;

-- name: AnyJobAtWork :one
SELECT EXISTS (SELECT FROM crawl_jobs WHERE lease_until > @now::timestamptz);

-- name: LogsOfJob :many
SELECT a.name FROM run_files f JOIN archive_files a ON a.id = f.file_id
WHERE f.run_id = @run_id AND a.kind = 'log' AND starts_with(a.name, @prefix::text)
ORDER BY a.id;

-- name: HolderOfSites :many
SELECT o.run_id FROM crawl_jobs j
JOIN crawl_jobs o ON o.sites && j.sites AND o.run_id <> j.run_id
WHERE j.run_id = @run_id AND NOT j.done AND o.lease_until > @now::timestamptz
ORDER BY o.run_id
LIMIT 1;

-- name: RunCounts :many
SELECT (CASE WHEN paused AND state = 'running' THEN 'paused' ELSE state END)::text AS state,
    count(*) AS runs
FROM runs GROUP BY 1;
