-- name: CopyEntries :copyfrom
INSERT INTO history (
    at, user_id, actor, action, subject_kind, subject_id, subject_name,
    parent_kind, parent_id, changes
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: ListEntries :many
WITH matching AS NOT MATERIALIZED (
    SELECT h.id FROM history h
    WHERE h.subject_kind = @kind AND h.subject_id = ANY(@ids::bigint[])
       OR h.parent_kind = @kind AND h.parent_id = ANY(@ids::bigint[])
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: EntriesByID :many
SELECT * FROM history WHERE id = ANY(@ids::bigint[]) ORDER BY id DESC;

-- name: LatestEntries :many
SELECT * FROM history WHERE subject_kind NOT IN ('user', 'jobs') ORDER BY id DESC LIMIT @max_rows;

-- name: InsertMerge :exec
WITH earlier AS (
    UPDATE merged_objects m SET into_id = @into_id WHERE m.kind = @kind AND m.into_id = @id
)
INSERT INTO merged_objects (kind, id, into_id) VALUES (@kind, @id, @into_id);

-- name: MergedInto :many
SELECT id FROM merged_objects WHERE kind = $1 AND into_id = $2;

-- name: Successor :one
SELECT into_id FROM merged_objects WHERE kind = $1 AND id = $2;

-- name: EntriesOfObjects :many
SELECT * FROM history h
WHERE h.subject_kind = @kind AND h.subject_id = ANY(sqlc.arg(ids)::bigint[] || ARRAY(
    SELECT m.id FROM merged_objects m WHERE m.kind = @kind AND m.into_id = ANY(@ids::bigint[])
));

-- name: UpdateChanges :exec
UPDATE history SET changes = @changes WHERE id = @id;
