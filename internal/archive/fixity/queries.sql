-- name: StartCheck :exec
INSERT INTO fixity_checks (rolling, actor, started_at) VALUES (@rolling, @actor, @now)
ON CONFLICT DO NOTHING;

-- name: OpenCheck :one
SELECT id FROM fixity_checks WHERE rolling = @rolling AND finished_at IS NULL;

-- name: IsDue :one
SELECT (EXISTS (SELECT FROM archive_files)
    AND NOT EXISTS (SELECT FROM fixity_checks WHERE started_at > @since))::boolean;

-- name: Advance :exec
UPDATE fixity_checks SET last_file_id = @file_id, files = files + 1, bytes = bytes + @size, trouble = ''
WHERE id = @id;

-- name: NoteTrouble :execrows
UPDATE fixity_checks SET trouble = @trouble WHERE id = @id AND trouble = '';

-- name: FinishCheck :exec
UPDATE fixity_checks SET finished_at = @now, trouble = '' WHERE id = @id;

-- name: AddFinding :exec
INSERT INTO fixity_findings (check_id, found_at, kind, place, name, file_id, repaired, count, detail)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
ON CONFLICT DO NOTHING;

-- name: ChecksByID :many
SELECT sqlc.embed(c),
    (SELECT count(*) FROM fixity_findings f WHERE f.check_id = c.id AND f.repaired) AS repaired,
    (SELECT count(*) FROM fixity_findings f WHERE f.check_id = c.id AND NOT f.repaired) AS faults,
    CASE WHEN c.finished_at IS NULL
        THEN (SELECT coalesce(sum(a.size), 0) FROM archive_files a WHERE a.id > c.last_file_id)
        ELSE 0 END::bigint AS bytes_left
FROM fixity_checks c
WHERE c.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], c.id);

-- name: ListChecks :many
SELECT id, (SELECT count(*) FROM fixity_checks) AS total FROM fixity_checks
WHERE @after::bigint = 0 OR id < @after
ORDER BY id DESC
LIMIT @max_rows;

-- name: CurrentChecks :many
-- Those under way, and of the finished ones that which started last.
SELECT c.id FROM fixity_checks c
WHERE c.finished_at IS NULL OR c.id = (SELECT max(l.id) FROM fixity_checks l WHERE l.finished_at IS NOT NULL)
ORDER BY c.id DESC;

-- name: ListFindings :many
WITH matching AS (
    SELECT id FROM fixity_findings
    WHERE @check_id::bigint IN (0, check_id) AND (@file_id::bigint = 0 OR file_id = @file_id)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total
FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: FindingsByID :many
SELECT * FROM fixity_findings WHERE id = ANY(@ids::bigint[]) ORDER BY id;
