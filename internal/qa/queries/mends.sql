-- name: InsertMend :exec
INSERT INTO mends (result_id, remedy, run_id, user_id, at, before) VALUES ($1, $2, $3, $4, $5, $6);

-- name: MendOfRun :one
SELECT result_id FROM mends WHERE run_id = sqlc.arg(run_id)::bigint;

-- name: EndMend :exec
UPDATE mends SET after_id = sqlc.arg(after_id)::bigint, after = (
    SELECT jsonb_build_object(
        'verdict', a.verdict, 'findings', a.findings, 'documents', a.facts -> 'documents')
    FROM assessments a WHERE a.result_id = sqlc.arg(after_id))
WHERE mends.run_id = sqlc.arg(run_id)::bigint;

-- name: MendsOf :many
SELECT m.*, coalesce(nullif(u.full_name, ''), u.name, '@command')::text AS mender
FROM mends m LEFT JOIN users u ON u.id = m.user_id
WHERE m.result_id = @id OR m.after_id = @id
ORDER BY m.id DESC;

-- name: PatchesOf :many
SELECT x.id FROM mends m JOIN results x ON x.run_id = m.run_id
WHERE m.result_id = $1 AND m.remedy = 'patch' AND x.stop <> ''
ORDER BY x.id;

-- name: ResultAt :one
SELECT result_id FROM assessments
WHERE site = $1 AND first_at <= sqlc.arg(at)::timestamptz + interval '1 second' AND last_at >= @at
ORDER BY first_at DESC
LIMIT 1;

-- name: AddMiss :exec
INSERT INTO replay_misses (result_id, url, via, is_link) SELECT @id, @url, @via, @is_link
WHERE (SELECT count(*) FROM replay_misses m WHERE m.result_id = @id) < @most::bigint
ON CONFLICT DO NOTHING;

-- name: Misses :many
SELECT url, via, is_link FROM replay_misses WHERE result_id = $1 ORDER BY is_link, url;
