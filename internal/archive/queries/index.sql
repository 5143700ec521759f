-- name: AddCaptures :copyfrom
INSERT INTO captures (
    captured_at, file_id, record_offset, record_length, request_offset, request_length, refers_at,
    status, self_redirect, flawed, url_key, url, media_type, digest, refers_key
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15);

-- name: AddPayloads :copyfrom
INSERT INTO payloads (fingerprint, file_id, record_offset, record_length, chunked)
VALUES ($1, $2, $3, $4, $5);

-- name: AddProblems :copyfrom
INSERT INTO file_problems (file_id, part, at_byte, cause, detail) VALUES ($1, $2, $3, $4, $5);

-- name: AddFigures :copyfrom
INSERT INTO file_figures (file_id, year, media_type, captures, bytes, revisits, saved)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: MarkIndexed :exec
UPDATE archive_files
SET captures = @captures, problems = @problems, readable_id = @readable_id, stale = false
WHERE id = @id;

-- name: MarkAllStale :exec
UPDATE archive_files SET stale = true WHERE kind = 'archive' AND NOT stale;

-- name: LockFile :one
SELECT stale FROM archive_files WHERE id = @id FOR NO KEY UPDATE;

-- name: ForgetFile :exec
WITH c AS (DELETE FROM captures WHERE captures.file_id = @id),
    p AS (DELETE FROM payloads WHERE payloads.file_id = @id),
    e AS (DELETE FROM embeds WHERE embeds.file_id = @id),
    r AS (DELETE FROM profiled_captures WHERE profiled_captures.file_id = @id),
    v AS (DELETE FROM page_views WHERE page_views.file_id = @id),
    q AS (DELETE FROM file_problems WHERE file_problems.file_id = @id)
DELETE FROM file_figures WHERE file_figures.file_id = @id;

-- name: AddEmbeds :copyfrom
INSERT INTO embeds (captured_at, file_id, url_key, via_key, via) VALUES ($1, $2, $3, $4, $5);

-- name: AddProfiled :copyfrom
INSERT INTO profiled_captures (captured_at, file_id, url_key, origin) VALUES ($1, $2, $3, $4);

-- name: AddPageViews :copyfrom
INSERT INTO page_views (captured_at, file_id, record_offset, record_length, is_text, url_key)
VALUES ($1, $2, $3, $4, $5, $6);
