-- name: InsertProblem :one
INSERT INTO problems (resource_id, kind, note, owner_id, state, opened_at)
VALUES ($1, $2, $3, $4, $5, $6)
RETURNING id;

-- name: UpdateProblem :execrows
UPDATE problems SET kind = $2, note = $3, owner_id = $4, state = $5, version = version + 1
WHERE id = $1 AND version = $6;

-- name: ProblemsByID :many
SELECT p.*, r.title, coalesce(nullif(u.full_name, ''), u.name, '')::text AS owner
FROM problems p JOIN resources r ON r.id = p.resource_id LEFT JOIN users u ON u.id = p.owner_id
WHERE p.id = ANY(@ids::bigint[])
ORDER BY p.id DESC;

-- name: ListProblems :many
WITH matching AS (
    SELECT p.id FROM problems p
    WHERE @resource_id::bigint IN (0, p.resource_id) AND @owner_id::bigint IN (0, p.owner_id)
      AND p.state = ANY(@states::text[])
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: People :many
SELECT id, coalesce(nullif(full_name, ''), name)::text AS name FROM users
WHERE NOT disabled AND roles && @roles::text[]
ORDER BY 2;
