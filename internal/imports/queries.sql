-- name: InsertImport :one
INSERT INTO imports (kind, name, upload_id, state, changed_at)
VALUES (@kind, @name, @upload_id::bigint, 'previewing', @changed_at)
RETURNING id;

-- name: ImportByID :one
SELECT * FROM imports WHERE id = $1;

-- name: RestartImport :execrows
UPDATE imports
SET state = @state, options = @options, attempt = attempt + 1, rows_read = 0, changed_at = @changed_at
WHERE id = @id AND attempt = @attempt AND state = @old_state;

-- name: NoteImportProgress :execrows
UPDATE imports SET rows_read = @rows_read, changed_at = @changed_at
WHERE id = @id AND attempt = @attempt;

-- name: FinishImport :execrows
UPDATE imports SET state = @state, reading = @reading, changed_at = @changed_at
WHERE id = @id AND attempt = @attempt AND state IN ('previewing', 'importing');

-- name: DeleteImportRows :exec
DELETE FROM import_rows WHERE import_id = $1;

-- name: CopyImportRows :copyfrom
INSERT INTO import_rows (import_id, number, outcome, content) VALUES ($1, $2, $3, $4);

-- name: ImportRows :many
SELECT content FROM import_rows
WHERE import_id = @import_id AND number > @after AND @outcome::text IN ('', outcome)
ORDER BY number
LIMIT @max_rows;

-- name: DeleteOldImports :many
DELETE FROM imports WHERE changed_at < $1 RETURNING coalesce(upload_id, 0)::bigint;

-- name: RecentImports :many
SELECT id FROM imports WHERE kind = $1 ORDER BY id DESC LIMIT 10;
