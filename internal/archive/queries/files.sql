-- name: AddFile :one
INSERT INTO archive_files (name, kind, size, sha256, path, copied, added_at)
VALUES (@name, @kind, @size, @sha256, @path, @copied, @added_at)
ON CONFLICT (name) DO NOTHING
RETURNING id;

-- name: FilesByID :many
SELECT sqlc.embed(f), coalesce(r.captures, 0)::bigint AS readable_captures
FROM archive_files f LEFT JOIN archive_files r ON r.id = f.readable_id
WHERE f.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], f.id);

-- name: FileLocation :one
SELECT name, path FROM archive_files WHERE id = @id;

-- name: FileByName :one
SELECT id FROM archive_files WHERE name = @name;

-- name: FileByContent :one
SELECT id FROM archive_files WHERE sha256 = @sha256 AND kind = 'archive' ORDER BY id LIMIT 1;

-- name: FilesAfter :many
SELECT id FROM archive_files
WHERE id > @after AND (stale OR NOT @only_stale::boolean) AND NOT (copied AND @only_uncopied::boolean)
ORDER BY id
LIMIT 100;

-- name: ListFiles :many
WITH matching AS (
    SELECT id FROM archive_files
    WHERE kind = 'archive' AND lower(name COLLATE "default") LIKE ALL(@patterns::text[])
      AND (problems > 0 OR NOT @only_damaged::boolean) AND (path <> '' OR NOT @only_in_place::boolean)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total
FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: UnknownNames :many
SELECT listed.name::text FROM unnest(@names::text[]) AS listed (name)
WHERE NOT EXISTS (SELECT FROM archive_files f WHERE f.name = listed.name)
  AND NOT EXISTS (SELECT FROM ingests i WHERE i.name = listed.name AND i.state = 'stored');

-- name: NewestFileNames :many
SELECT name FROM archive_files WHERE CASE WHEN @in_second::boolean THEN copied ELSE path = '' END
ORDER BY id DESC
LIMIT 10;

-- name: MarkCopied :exec
UPDATE archive_files SET copied = true WHERE id = @id AND NOT copied;

-- name: SetPath :exec
UPDATE archive_files SET path = @path WHERE id = @id;

-- name: ProblemsOfFile :many
SELECT * FROM file_problems WHERE file_id = @file_id AND id > @after ORDER BY id LIMIT @max_rows;
