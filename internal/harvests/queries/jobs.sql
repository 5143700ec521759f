-- name: LockClaims :exec
SELECT pg_advisory_xact_lock(hashtext('claims'));

-- name: ClaimJob :one
-- A lease that lapsed counts as a failure: the job may be what kills its workers.
UPDATE crawl_jobs j
SET lease = j.lease + 1, lease_until = @until::timestamptz, rate = 0, byte_rate = 0,
    failures = j.failures + (j.lease_until IS NOT NULL)::integer
FROM runs r
WHERE j.run_id = @run_id AND j.number = @number AND r.id = j.run_id AND NOT j.done AND NOT r.paused
  AND (j.lease_until IS NULL OR j.lease_until <= @now::timestamptz)
  AND (r.state = 'cancelling' OR NOT EXISTS (
      SELECT FROM crawl_jobs o WHERE o.lease_until > @now AND o.sites && j.sites
  ) AND NOT EXISTS (
      SELECT FROM waiting_jobs w WHERE @gives_way::boolean AND w.priority < r.priority AND w.sites && j.sites
  ))
RETURNING j.lease, j.failures, j.checkpoint, j.batches, j.waits_for, r.settings, r.stop, r.exclusions;

-- name: RenewLease :one
-- In the way is a job that holds a site of one before it, or a domain's where an urgent one has no worker.
UPDATE crawl_jobs j SET lease_until = @until::timestamptz
FROM runs r
WHERE j.run_id = @run_id AND j.number = @number AND j.lease = @lease AND r.id = j.run_id
RETURNING r.state, r.paused, cardinality(r.exclusions) AS exclusions,
    (SELECT version FROM harvest_settings)::bigint AS settings_version,
    EXISTS (
        SELECT FROM waiting_jobs w WHERE w.priority < r.priority AND (w.sites && j.sites OR (
            w.priority = 1 AND r.priority = 3
            AND NOT EXISTS (SELECT FROM crawl_jobs o WHERE o.lease_until IS NOT NULL AND o.sites && w.sites)
        ))
    ) AS in_the_way;

-- name: SaveCheckpoint :execrows
UPDATE crawl_jobs SET checkpoint = @checkpoint, batches = @batches, failures = 0, trouble = '', waits_for = ''
WHERE run_id = @run_id AND number = @number AND lease = @lease;

-- name: InsertJournalPart :exec
-- A commit may be sent again when its answer was lost.
INSERT INTO journals (run_id, job, batch, part, content) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING;

-- name: NextJournalPart :one
SELECT * FROM journals
WHERE run_id = @run_id AND job = @job AND (batch, part) > (sqlc.arg(batch)::integer, sqlc.arg(part)::integer)
ORDER BY batch, part
LIMIT 1;

-- name: DeleteJournals :exec
DELETE FROM journals WHERE run_id = @run_id AND job = ANY(@jobs::integer[]);

-- name: ReleaseJob :execrows
UPDATE crawl_jobs
SET lease = lease + 1, lease_until = NULL, failures = @failures, trouble = @trouble, done = @done,
    waits_for = @waits_for, wait_detail = @wait_detail, wait_until = @wait_until,
    checkpoint = CASE WHEN NOT @done::boolean OR @trouble::text <> '' THEN checkpoint END
WHERE run_id = @run_id AND number = @number AND lease = @lease;

-- name: CloseIdleJobs :many
-- An outside engine may be at work for a worker that died, so that job needs one more turn.
UPDATE crawl_jobs j
SET lease = lease + 1, lease_until = NULL, trouble = '', done = true, checkpoint = NULL
WHERE run_id = @run_id AND NOT done AND (lease_until IS NULL OR lease_until <= @now::timestamptz)
  AND NOT (checkpoint IS NOT NULL AND (failures > 0 OR lease_until IS NOT NULL) AND EXISTS (
      SELECT FROM runs r WHERE r.id = j.run_id AND r.settings ->> 'engine' IN ('heritrix', 'browsertrix')
  ))
RETURNING number;

-- name: FreeLapsedJobs :many
UPDATE crawl_jobs j SET lease_until = NULL, failures = j.failures + 1
FROM runs r
WHERE j.lease_until <= @now::timestamptz AND r.id = j.run_id
RETURNING j.run_id, j.number, r.priority;

-- name: JobIsResting :one
SELECT j.done, r.paused FROM crawl_jobs j JOIN runs r ON r.id = j.run_id WHERE j.run_id = $1 AND j.number = $2;

-- name: IdleJobs :many
SELECT run_id, number FROM crawl_jobs
WHERE run_id = @run_id AND NOT done AND (lease_until IS NULL OR lease_until <= @now::timestamptz)
  AND (wait_until IS NULL OR wait_until <= @now)
ORDER BY number
LIMIT @max_rows;

-- name: OpenJobs :many
SELECT run_id, number FROM crawl_jobs WHERE run_id = $1 AND NOT done ORDER BY number;

-- name: SeedsOfJob :many
SELECT id, url, scope FROM results WHERE run_id = $1 AND job = $2 ORDER BY id;

-- name: SaveFigures :exec
UPDATE results x
SET documents = (f.result ->> 'documents')::bigint, bytes = (f.result ->> 'bytes')::bigint,
    queued = coalesce((f.result ->> 'queued')::bigint, 0), live_stop = f.result ->> 'stop',
    failed = coalesce((f.result ->> 'failed')::bigint, 0),
    kept = CASE WHEN @durable::boolean THEN f.result ELSE x.kept END
FROM (SELECT unnest(@ids::bigint[]) AS id, jsonb_array_elements(@results::jsonb) AS result) f,
    crawl_jobs j
WHERE x.id = f.id AND j.run_id = x.run_id AND j.number = x.job AND j.lease = @lease;

-- name: TallyJobs :exec
UPDATE crawl_jobs j
SET seeds_done = t.done, documents = t.documents, bytes = t.bytes, queued = t.queued, failed = t.failed,
    rate = @rate, byte_rate = @byte_rate
FROM (
    SELECT x.job, count(*) FILTER (WHERE x.live_stop <> '') AS done, sum(x.documents) AS documents,
        sum(x.bytes) AS bytes, sum(x.queued) AS queued, sum(x.failed) AS failed
    FROM results x WHERE x.run_id = @run_id AND x.job = ANY(@jobs::integer[]) GROUP BY x.job
) t
WHERE j.run_id = @run_id AND j.number = t.job;

-- name: StopOpenResults :exec
-- The live figures fall back to what was stored.
UPDATE results x
SET kept = x.kept - 'queued' || jsonb_build_object('stop', @stop::text, 'detail', j.trouble),
    documents = coalesce((x.kept ->> 'documents')::bigint, 0),
    bytes = coalesce((x.kept ->> 'bytes')::bigint, 0),
    failed = coalesce((x.kept ->> 'failed')::bigint, 0), queued = 0, live_stop = @stop
FROM crawl_jobs j
WHERE j.run_id = @run_id AND j.number = ANY(@jobs::integer[])
  AND x.run_id = j.run_id AND x.job = j.number AND x.stop = '';
