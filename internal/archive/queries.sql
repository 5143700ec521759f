-- name: AddFile :one
INSERT INTO archive_files (name, kind, size, sha256, added_at)
VALUES (@name, @kind, @size, @sha256, @added_at)
ON CONFLICT (name) DO NOTHING
RETURNING id;

-- name: FileByName :one
SELECT id, kind, sha256, damage FROM archive_files WHERE name = @name;

-- name: FileName :one
SELECT name FROM archive_files WHERE id = @id;

-- name: MarkIndexed :exec
UPDATE archive_files SET captures = @captures, damage = @damage WHERE id = @id;

-- name: AddCaptures :copyfrom
INSERT INTO captures (
    captured_at, file_id, record_offset, record_length, status, self_redirect,
    url_key, url, media_type, digest
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: Totals :one
SELECT count(*) AS files,
       coalesce(sum(size), 0)::bigint AS bytes,
       coalesce(sum(captures), 0)::bigint AS captures
FROM archive_files
WHERE kind = 'archive';

-- name: CapturesAround :many
-- The nearest capture on each side of a time. Of several in one second the last
-- written is taken, since a crawler fetches again after a failure.
(
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at <= @at AND c.captured_at >= @earliest
      AND NOT c.self_redirect AND right(c.url, length(@url_suffix::text)) = @url_suffix::text
    ORDER BY c.captured_at DESC, c.file_id DESC, c.record_offset DESC
    LIMIT 1
) UNION ALL (
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at > @at AND c.captured_at <= @latest
      AND NOT c.self_redirect AND right(c.url, length(@url_suffix::text)) = @url_suffix::text
    ORDER BY c.captured_at, c.file_id DESC, c.record_offset DESC
    LIMIT 1
);

-- name: CapturesBefore :many
-- One capture a second, so that a page may end at any of them.
SELECT DISTINCT ON (captured_at) * FROM captures
WHERE url_key = @url_key AND captured_at < @before AND NOT self_redirect
ORDER BY captured_at DESC, url = @url DESC, file_id DESC, record_offset DESC
LIMIT @at_most::bigint;

-- name: NeighbourTimes :many
(
    SELECT c.captured_at FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at < @at AND NOT c.self_redirect
    ORDER BY c.captured_at DESC
    LIMIT 1
) UNION ALL (
    SELECT c.captured_at FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at > @at AND NOT c.self_redirect
    ORDER BY c.captured_at
    LIMIT 1
);
