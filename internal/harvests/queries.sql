-- name: InsertHarvest :one
INSERT INTO harvests (name, kind, all_accepted, scope, settings)
VALUES ($1, $2, $3, $4, $5)
RETURNING id;

-- name: UpdateHarvest :exec
UPDATE harvests
SET name = @name, all_accepted = @all_accepted, scope = @scope, settings = @settings,
    version = version + 1
WHERE id = @id;

-- name: LockHarvest :one
SELECT id FROM harvests WHERE id = $1 FOR NO KEY UPDATE;

-- name: HarvestNamed :one
SELECT id FROM harvests WHERE lower(name) = lower(sqlc.arg(name)::text COLLATE czech);

-- name: DeleteChosen :exec
DELETE FROM harvest_resources WHERE harvest_id = $1;

-- name: InsertChosen :exec
INSERT INTO harvest_resources (harvest_id, resource_id)
SELECT @harvest_id, unnest(@resource_ids::bigint[]);

-- name: CopyListedSeeds :copyfrom
INSERT INTO harvest_seeds (harvest_id, position, url, scope, key, site)
VALUES ($1, $2, $3, $4, $5, $6);

-- name: HarvestsByID :many
SELECT sqlc.embed(h),
    ARRAY(
        SELECT c.resource_id FROM harvest_resources c WHERE c.harvest_id = h.id ORDER BY 1
    )::bigint[] AS chosen,
    (SELECT count(DISTINCT (s.url, s.scope)) FROM harvest_seeds s WHERE s.harvest_id = h.id) AS listed,
    coalesce((SELECT max(r.id) FROM runs r WHERE r.harvest_id = h.id), 0)::bigint AS last_run_id
FROM harvests h
WHERE h.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], h.id);

-- name: ListHarvests :many
WITH matching AS (
    SELECT h.id, h.name FROM harvests h
    WHERE @resource_id::bigint = 0 OR h.all_accepted OR EXISTS (
        SELECT FROM harvest_resources c WHERE c.harvest_id = h.id AND c.resource_id = @resource_id
    ) OR EXISTS (
        SELECT FROM harvest_seeds l JOIN seeds s ON s.key = l.key
        WHERE l.harvest_id = h.id AND s.resource_id = @resource_id
    )
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.name > (SELECT a.name FROM harvests a WHERE a.id = @after)
ORDER BY m.name
LIMIT @max_rows;

-- name: PlannedResources :many
SELECT r.id FROM resources r
WHERE r.selection = 'accepted' AND (
    EXISTS (SELECT FROM harvests h WHERE h.all_accepted)
    OR EXISTS (SELECT FROM harvest_resources c WHERE c.resource_id = r.id)
    OR r.id IN (SELECT s.resource_id FROM harvest_seeds l JOIN seeds s ON s.key = l.key)
);

-- name: MergeResources :exec
WITH harvested AS (
    UPDATE results x SET resource_id = @into_id::bigint WHERE x.resource_id = @from_id::bigint
), chosen AS (
    DELETE FROM harvest_resources c WHERE c.resource_id = @from_id RETURNING c.harvest_id
), changed AS (
    UPDATE harvests h SET version = h.version + 1 WHERE h.id IN (SELECT harvest_id FROM chosen)
)
INSERT INTO harvest_resources (harvest_id, resource_id)
SELECT chosen.harvest_id, @into_id FROM chosen
ON CONFLICT DO NOTHING;

-- name: ListUnharvested :many
WITH matching AS (
    SELECT r.id FROM resources r
    WHERE r.selection = 'accepted'
      AND NOT EXISTS (SELECT FROM results x WHERE x.resource_id = r.id)
      AND EXISTS (
          SELECT FROM seeds s WHERE s.resource_id = r.id AND coalesce(s.ends_on >= @today::date, true)
      )
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: InsertRun :one
INSERT INTO runs (harvest_id, number, state, settings, checksum, started_at)
SELECT h.id, 1 + (SELECT count(*) FROM runs r WHERE r.harvest_id = h.id),
    'running', h.settings, '', @started_at
FROM harvests h WHERE h.id = @harvest_id
RETURNING id;

-- name: FreezeSeeds :execrows
-- All the seeds of one site go to one job, which keeps the crawl polite.
WITH wanted AS (
    SELECT 0 AS position, s.site, s.url, s.resource_id,
        coalesce(nullif(h.scope, ''), s.scope) AS scope
    FROM harvests h, seeds s JOIN resources r ON r.id = s.resource_id
    WHERE h.id = @harvest_id AND r.selection = 'accepted' AND (h.all_accepted OR EXISTS (
        SELECT FROM harvest_resources c WHERE c.harvest_id = h.id AND c.resource_id = r.id
    )) AND daterange(s.starts_on, s.ends_on, '[]') @> @today::date
    UNION ALL
    SELECT l.position, l.site, l.url, s.resource_id, l.scope
    FROM harvest_seeds l LEFT JOIN seeds s ON s.key = l.key
    WHERE l.harvest_id = @harvest_id
), once AS (
    SELECT DISTINCT ON (w.url, w.scope) w.position, w.site, w.url, w.resource_id, w.scope
    FROM wanted w ORDER BY w.url, w.scope, w.position
)
INSERT INTO results (run_id, job, resource_id, url, scope)
SELECT @run_id, 1 + (dense_rank() OVER (ORDER BY o.site) - 1) / @sites_per_job::bigint,
    o.resource_id, o.url, o.scope
FROM once o
ORDER BY o.position, o.resource_id;

-- name: InsertJobs :many
INSERT INTO crawl_jobs (run_id, number)
SELECT DISTINCT x.run_id, x.job FROM results x WHERE x.run_id = $1 ORDER BY x.job
RETURNING run_id, number;

-- name: SealRun :exec
UPDATE runs r SET checksum = encode(sha256(convert_to(r.settings::text || (
    SELECT string_agg(E'\n' || x.scope || ' ' || x.url, '' ORDER BY x.url COLLATE "C", x.scope)
    FROM results x WHERE x.run_id = r.id
), 'UTF8')), 'hex')
WHERE r.id = $1;

-- name: LockRun :one
SELECT state FROM runs WHERE id = $1 FOR NO KEY UPDATE;

-- name: MarkCancelling :exec
UPDATE runs SET state = 'cancelling' WHERE id = $1;

-- name: EndRun :execrows
UPDATE runs r
SET finished_at = @now::timestamptz, state = CASE
    WHEN r.state = 'cancelling' THEN 'cancelled'
    WHEN EXISTS (SELECT FROM results x WHERE x.run_id = r.id AND x.stop = 'failed') THEN 'failed'
    ELSE 'finished' END
WHERE r.id = @id AND r.finished_at IS NULL
  AND NOT EXISTS (SELECT FROM crawl_jobs j WHERE j.run_id = r.id AND NOT j.done);

-- name: RunsByID :many
SELECT sqlc.embed(r), h.name AS harvest, t.seeds, t.seeds_done, t.documents, t.bytes, t.queued,
    EXISTS (SELECT FROM crawl_jobs j WHERE j.run_id = r.id AND j.lease_until > @now::timestamptz)
        AS working,
    coalesce((SELECT max(j.trouble) FROM crawl_jobs j WHERE j.run_id = r.id), '')::text AS trouble
FROM runs r
JOIN harvests h ON h.id = r.harvest_id
JOIN (
    SELECT x.run_id, count(*) AS seeds, count(*) FILTER (WHERE x.live_stop <> '') AS seeds_done,
        sum(x.documents)::bigint AS documents, sum(x.bytes)::bigint AS bytes,
        sum(x.queued)::bigint AS queued
    FROM results x WHERE x.run_id = ANY(@ids::bigint[]) GROUP BY x.run_id
) t ON t.run_id = r.id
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
SELECT sqlc.embed(x), r.started_at, h.name AS harvest, coalesce(s.title, '')::text AS title
FROM results x
JOIN runs r ON r.id = x.run_id
JOIN harvests h ON h.id = r.harvest_id
LEFT JOIN resources s ON s.id = x.resource_id
WHERE x.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], x.id);

-- name: ListResultsOfRun :many
SELECT x.id, (SELECT count(*) FROM results c WHERE c.run_id = @run_id) AS total FROM results x
WHERE x.run_id = @run_id AND x.id > @after
ORDER BY x.id
LIMIT @max_rows;

-- name: ResultIDsOfRun :many
SELECT id FROM results WHERE run_id = $1 ORDER BY id;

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

-- name: FilesByID :many
SELECT id, name, size, sha256 FROM archive_files WHERE id = ANY(@ids::bigint[]) ORDER BY id;

-- name: ClaimJob :one
-- A lease that lapsed counts as a failure: the job may be what kills its workers.
UPDATE crawl_jobs j
SET lease = j.lease + 1, lease_until = @until::timestamptz,
    failures = j.failures + (j.lease_until IS NOT NULL)::integer
FROM runs r
WHERE j.run_id = @run_id AND j.number = @number AND r.id = j.run_id AND NOT j.done
  AND (j.lease_until IS NULL OR j.lease_until <= @now::timestamptz)
RETURNING j.lease, j.failures, j.checkpoint, r.settings, r.state;

-- name: RenewLease :one
UPDATE crawl_jobs j SET lease_until = @until::timestamptz
FROM runs r
WHERE j.run_id = @run_id AND j.number = @number AND j.lease = @lease AND r.id = j.run_id
RETURNING r.state;

-- name: SaveCheckpoint :execrows
UPDATE crawl_jobs SET checkpoint = @checkpoint, failures = 0, trouble = ''
WHERE run_id = @run_id AND number = @number AND lease = @lease;

-- name: ReleaseJob :execrows
UPDATE crawl_jobs
SET lease = lease + 1, lease_until = NULL, failures = @failures, trouble = @trouble, done = @done,
    checkpoint = CASE WHEN NOT @done::boolean OR @trouble::text <> '' THEN checkpoint END
WHERE run_id = @run_id AND number = @number AND lease = @lease;

-- name: CloseIdleJobs :many
UPDATE crawl_jobs
SET lease = lease + 1, lease_until = NULL, trouble = '', done = true, checkpoint = NULL
WHERE run_id = @run_id AND NOT done AND (lease_until IS NULL OR lease_until <= @now::timestamptz)
RETURNING number;

-- name: FreeLapsedJobs :many
UPDATE crawl_jobs SET lease_until = NULL, failures = failures + 1
WHERE lease_until <= @now::timestamptz
RETURNING run_id, number;

-- name: JobIsDone :one
SELECT done FROM crawl_jobs WHERE run_id = $1 AND number = $2;

-- name: IdleJobs :many
SELECT run_id, number FROM crawl_jobs
WHERE run_id = @run_id AND NOT done AND (lease_until IS NULL OR lease_until <= @now::timestamptz)
ORDER BY number
LIMIT @max_rows;

-- name: SeedsOfJob :many
SELECT id, url, scope FROM results WHERE run_id = $1 AND job = $2 ORDER BY id;

-- name: SaveFigures :exec
UPDATE results x
SET documents = (f.result ->> 'documents')::bigint, bytes = (f.result ->> 'bytes')::bigint,
    queued = coalesce((f.result ->> 'queued')::bigint, 0), live_stop = f.result ->> 'stop',
    kept = CASE WHEN @durable::boolean THEN f.result ELSE x.kept END
FROM (SELECT unnest(@ids::bigint[]) AS id, jsonb_array_elements(@results::jsonb) AS result) f,
    crawl_jobs j
WHERE x.id = f.id AND j.run_id = x.run_id AND j.number = x.job AND j.lease = @lease;

-- name: StopOpenResults :exec
-- The live figures fall back to what was stored.
UPDATE results x
SET kept = x.kept - 'queued' || jsonb_build_object('stop', @stop::text, 'detail', j.trouble),
    documents = coalesce((x.kept ->> 'documents')::bigint, 0),
    bytes = coalesce((x.kept ->> 'bytes')::bigint, 0),
    queued = 0, live_stop = @stop
FROM crawl_jobs j
WHERE j.run_id = @run_id AND j.number = ANY(@jobs::integer[])
  AND x.run_id = j.run_id AND x.job = j.number AND x.stop = '';

-- name: InsertRunFile :exec
INSERT INTO run_files (run_id, file_id) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- name: FileOfRun :one
SELECT a.name FROM run_files f JOIN archive_files a ON a.id = f.file_id
WHERE f.run_id = $1 AND f.file_id = $2;
