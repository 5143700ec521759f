-- name: AddFile :one
INSERT INTO archive_files (name, kind, size, sha256, added_at)
VALUES (@name, @kind, @size, @sha256, @added_at)
ON CONFLICT (name) DO NOTHING
RETURNING id;

-- name: FileByName :one
SELECT id, kind, sha256, damage FROM archive_files WHERE name = @name;

-- name: FileName :one
SELECT name FROM archive_files WHERE id = @id;

-- name: NewestFileNames :many
SELECT name FROM archive_files ORDER BY id DESC LIMIT 10;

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
-- written is taken, since a crawler fetches again after a failure. Every scan
-- is in the index's own order: the planner expects few rows for a key, and
-- would otherwise sort the millions that a popular one has.
(
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at <= @at AND c.captured_at >= @earliest
      AND NOT c.self_redirect AND right(c.url, length(@url_suffix::text)) = @url_suffix::text
    ORDER BY c.captured_at DESC, c.file_id DESC, c.record_offset DESC
    LIMIT 1
) UNION ALL (
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at = (
        SELECT n.captured_at FROM captures n
        WHERE n.url_key = @url_key AND n.captured_at > @at AND n.captured_at <= @latest
          AND NOT n.self_redirect AND right(n.url, length(@url_suffix::text)) = @url_suffix::text
        ORDER BY n.captured_at
        LIMIT 1
    ) AND NOT c.self_redirect AND right(c.url, length(@url_suffix::text)) = @url_suffix::text
    ORDER BY c.file_id DESC, c.record_offset DESC
    LIMIT 1
);

-- name: CapturesBefore :many
-- One capture a second, so that a page may end at any of them.
SELECT one.* FROM (
    SELECT DISTINCT s.captured_at FROM captures s
    WHERE s.url_key = @url_key AND s.captured_at < @before AND NOT s.self_redirect
    ORDER BY s.captured_at DESC
    LIMIT @at_most::bigint
) seconds, LATERAL (
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at = seconds.captured_at AND NOT c.self_redirect
    ORDER BY c.url = @url DESC, c.file_id DESC, c.record_offset DESC
    LIMIT 1
) one
ORDER BY one.captured_at DESC;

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

-- name: CapturesWithin :many
SELECT * FROM captures c
WHERE (c.url_key, c.captured_at, c.file_id, c.record_offset)
    > (sqlc.arg(url_key)::text, sqlc.arg(captured_at)::timestamptz, sqlc.arg(file_id)::bigint, sqlc.arg(record_offset)::bigint)
  AND c.url_key < @before::text AND @only_file::bigint IN (0, c.file_id)
ORDER BY c.url_key, c.captured_at, c.file_id, c.record_offset
LIMIT @at_most::bigint;

-- name: CaptureSpans :many
SELECT wanted.place::integer AS place, l.captured_at AS first, r.captured_at AS last
FROM unnest(@url_keys::text[]) WITH ORDINALITY AS wanted (key, place)
JOIN LATERAL (
    SELECT c.captured_at FROM captures c WHERE c.url_key = wanted.key AND NOT c.self_redirect
    ORDER BY c.captured_at LIMIT 1
) l ON true
JOIN LATERAL (
    SELECT c.captured_at FROM captures c WHERE c.url_key = wanted.key AND NOT c.self_redirect
    ORDER BY c.captured_at DESC LIMIT 1
) r ON true;

-- name: CaptureTimes :many
SELECT DISTINCT captured_at FROM captures WHERE url_key = @url_key AND NOT self_redirect ORDER BY 1;
