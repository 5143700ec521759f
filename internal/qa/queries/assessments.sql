-- name: ExpectJobs :exec
INSERT INTO jobs_to_check (run_id, job) SELECT @run_id, unnest(@jobs::integer[]) ON CONFLICT DO NOTHING;

-- name: JobsToCheck :many
SELECT * FROM jobs_to_check WHERE @run_id::bigint IN (0, run_id) ORDER BY run_id, job;

-- name: TakeJob :execrows
DELETE FROM jobs_to_check WHERE run_id = $1 AND job = $2;

-- name: ResultsOfJob :many
SELECT x.id FROM results x JOIN jobs_to_check USING (run_id, job)
WHERE x.run_id = $1 AND x.job = $2 AND x.stop <> ''
ORDER BY x.id;

-- name: AddAssessment :one
-- People may have checked the result before there were automatic checks.
INSERT INTO assessments (
    result_id, run_id, resource_id, site, first_at, last_at, facts, findings, kinds, severity,
    automatic, own, looked_at, open, to_replay, assignee_id)
SELECT x.id, x.run_id, x.resource_id, @site, @first_at, @last_at, @facts, 'null', '{}', 0,
    'pass', coalesce(c.verdict, ''), c.at, latest.is, latest.is AND @to_replay::boolean,
    (SELECT r.curator_id FROM resources r WHERE r.id = x.resource_id)
FROM results x
LEFT JOIN LATERAL (
    SELECT k.verdict, k.at FROM checks k WHERE k.result_id = x.id ORDER BY k.id DESC LIMIT 1
) c ON true
CROSS JOIN LATERAL (
    SELECT @open::boolean AND NOT EXISTS (
        SELECT FROM results y JOIN assessments a ON a.result_id = y.id
        WHERE y.key = x.key AND y.scope = x.scope AND y.id > x.id AND a.open) AS is
) latest
WHERE x.id = @result_id
ON CONFLICT (result_id) DO UPDATE SET facts = excluded.facts
RETURNING *;

-- name: Predecessors :many
SELECT a.result_id, a.assignee_id
FROM results x JOIN results y ON y.key = x.key AND y.scope = x.scope AND y.id < x.id
JOIN assessments a ON a.result_id = y.id
WHERE x.id = $1 AND a.open
ORDER BY y.id;

-- name: Supersede :exec
WITH pictures AS (DELETE FROM replay_pictures p WHERE p.result_id = @id)
UPDATE assessments a SET open = false, to_replay = false WHERE a.result_id = @id;

-- name: LockAssessment :one
SELECT * FROM assessments WHERE result_id = $1 FOR NO KEY UPDATE;

-- name: Reference :one
-- A domain harvest has other limits than the rest, and each of its steps has its own.
SELECT a.result_id, a.facts
FROM results x JOIN runs r ON r.id = x.run_id
JOIN results y ON y.key = x.key AND y.scope = x.scope AND y.id <> x.id
JOIN runs s ON s.id = y.run_id
JOIN assessments a ON a.result_id = y.id
WHERE x.id = $1 AND (s.priority = 3) = (r.priority = 3) AND s.step = r.step
  AND r.purpose <> 'recording' AND s.purpose NOT IN ('patch', 'recording')
  AND (a.pinned OR a.verdict = 'pass' AND y.id < x.id)
ORDER BY a.pinned DESC, a.own = 'pass' DESC, y.id DESC
LIMIT 1;

-- name: SetFindings :exec
WITH changed AS (
    INSERT INTO checks (result_id, verdict, comment, at, automatic, findings)
    SELECT a.result_id, @automatic, '', @at, true, @findings FROM assessments a
    WHERE a.result_id = @id AND a.findings <> @findings
)
UPDATE assessments a SET findings = @findings, kinds = @kinds, severity = @severity,
    automatic = @automatic, reference_id = @reference_id
WHERE a.result_id = @id;

-- name: Patched :exec
WITH asked AS (DELETE FROM replay_misses m WHERE m.result_id = @id)
UPDATE assessments a SET facts = @facts, own = '', replayed = '[]',
    to_replay = a.open AND @to_replay::boolean
WHERE a.result_id = @id;

-- name: OpenResults :many
SELECT result_id FROM assessments
WHERE open AND (@resource_id::bigint = 0 OR resource_id = @resource_id)
ORDER BY result_id;

-- name: AssessmentsByID :many
SELECT sqlc.embed(a), waits(a, @now)::boolean AS waits,
    coalesce(nullif(u.full_name, ''), u.name, '')::text AS assignee,
    EXISTS (SELECT FROM hidings h WHERE h.result_id = a.result_id) AS hidden,
    EXISTS (SELECT FROM replay_pictures p WHERE p.result_id = a.result_id) AS pictured
FROM assessments a LEFT JOIN users u ON u.id = a.assignee_id
WHERE a.result_id = ANY(@ids::bigint[]);

-- name: Assign :exec
UPDATE assessments SET assignee_id = $2 WHERE result_id = $1;

-- name: Pin :exec
UPDATE assessments a SET pinned = @pinned::boolean AND a.result_id = x.id
FROM results x JOIN results y ON y.key = x.key AND y.scope = x.scope
WHERE x.id = @id AND a.result_id = y.id AND (y.id = x.id OR a.pinned AND @pinned);

-- name: Series :many
SELECT y.id FROM results x
JOIN results y ON y.key = x.key AND y.scope = x.scope AND y.id <= x.id
JOIN runs r ON r.id = y.run_id
WHERE x.id = @id AND y.stop <> '' AND r.purpose <> 'patch'
ORDER BY y.id DESC
LIMIT @max_rows;

-- name: NextToReplay :one
SELECT result_id FROM assessments WHERE to_replay AND result_id > $1 ORDER BY result_id LIMIT 1;

-- name: SetReplayed :execrows
-- A patch in the meantime has made it stale.
UPDATE assessments SET to_replay = false, replayed = $2 WHERE result_id = $1 AND to_replay AND facts = $3;

-- name: PutPicture :exec
INSERT INTO replay_pictures (result_id, jpeg) VALUES ($1, $2)
ON CONFLICT (result_id) DO UPDATE SET jpeg = excluded.jpeg;

-- name: Picture :one
SELECT jpeg FROM replay_pictures WHERE result_id = $1;

-- name: MergeResources :exec
WITH moved AS (UPDATE assessments a SET resource_id = @into_id::bigint WHERE a.resource_id = @from_id::bigint),
norms AS (
    UPDATE quality_norms n SET resource_id = @into_id WHERE n.resource_id = @from_id
      AND NOT EXISTS (SELECT FROM quality_norms o WHERE o.resource_id = @into_id)
)
UPDATE problems p SET resource_id = @into_id WHERE p.resource_id = @from_id;

-- name: CountInSample :one
SELECT count(*) FROM (
    SELECT a.search FROM assessments a WHERE a.open OR a.own = 'review'
    ORDER BY a.severity DESC, a.result_id DESC
    LIMIT @max_rows
) sample WHERE sample.search LIKE ALL(@patterns::text[]);
