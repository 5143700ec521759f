-- name: InsertUpload :one
INSERT INTO uploads (name, size, picture) VALUES (@name, 0, @picture) RETURNING id;

-- name: InsertPart :exec
INSERT INTO upload_parts (upload_id, number, content) VALUES ($1, $2, $3);

-- name: SetSize :exec
UPDATE uploads SET size = @size WHERE id = @id;

-- name: UploadsByID :many
SELECT * FROM uploads WHERE id = ANY(@ids::bigint[]) ORDER BY id;

-- name: Part :one
SELECT content FROM upload_parts WHERE upload_id = $1 AND number = $2;

-- name: DeleteUploads :exec
DELETE FROM uploads WHERE id = ANY(@ids::bigint[]);
