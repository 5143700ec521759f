-- name: CapturesAround :many
-- The nearest capture on each side of a time. Of several in one second the last
-- written is taken, since a crawler fetches again after a failure. Every scan
-- is in the index's own order: the planner expects few rows for a key, and
-- would otherwise sort the millions that a popular one has.
(
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at <= @at AND c.captured_at >= @earliest
      AND NOT c.self_redirect AND right(c.url, length(@url_suffix::text)) = @url_suffix::text
      AND (@revisits_too::boolean OR c.refers_key IS NULL)
    ORDER BY c.captured_at DESC, c.file_id DESC, c.record_offset DESC
    LIMIT 1
) UNION ALL (
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at = (
        SELECT n.captured_at FROM captures n
        WHERE n.url_key = @url_key AND n.captured_at > @at AND n.captured_at <= @latest
          AND NOT n.self_redirect AND right(n.url, length(@url_suffix::text)) = @url_suffix::text
          AND (@revisits_too::boolean OR n.refers_key IS NULL)
        ORDER BY n.captured_at
        LIMIT 1
    ) AND NOT c.self_redirect AND right(c.url, length(@url_suffix::text)) = @url_suffix::text
      AND (@revisits_too::boolean OR c.refers_key IS NULL)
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

-- name: CapturesOfFile :many
SELECT * FROM captures WHERE file_id = @file_id;

-- name: OriginalByDigest :many
-- The nearest on each side, the earlier first.
(
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at <= @at AND c.digest = @digest AND c.refers_key IS NULL
    ORDER BY c.captured_at DESC, c.file_id DESC, c.record_offset DESC
    LIMIT 1
) UNION ALL (
    SELECT * FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at > @at AND c.digest = @digest AND c.refers_key IS NULL
    ORDER BY c.captured_at, c.file_id, c.record_offset
    LIMIT 1
) LIMIT 1;

-- name: OriginalByTime :many
SELECT * FROM captures c
WHERE c.url_key = @url_key AND c.captured_at <= @at AND c.captured_at >= @earliest
  AND c.status = 200 AND c.digest <> '' AND (c.file_id, c.record_offset) <> (@file_id::bigint, @record_offset::bigint)
ORDER BY c.captured_at DESC, c.file_id DESC, c.record_offset DESC
LIMIT 1;

-- name: DoubtfulRevisits :many
SELECT r.* FROM captures r
WHERE r.file_id = @file_id AND r.refers_key IS NOT NULL AND NOT EXISTS (
    SELECT FROM captures o
    WHERE o.url_key = r.refers_key AND o.captured_at <= coalesce(r.refers_at, r.captured_at)
      AND o.digest = r.digest AND o.refers_key IS NULL
    ORDER BY o.captured_at DESC
    OFFSET 0
);

-- name: PayloadPlaces :many
-- The owner of a file that lies in place may remove it, unless the archive has a copy.
SELECT p.file_id, p.record_offset, p.record_length
FROM (
    SELECT * FROM payloads n WHERE n.fingerprint = @fingerprint AND n.chunked <= @chunked
    ORDER BY n.chunked DESC, n.file_id DESC
    LIMIT 5
) p JOIN archive_files f ON f.id = p.file_id
WHERE f.path = '' OR f.copied;

-- name: OccupiedRanges :many
SELECT r.place::integer FROM unnest(@starts::text[]) WITH ORDINALITY AS r (start, place)
CROSS JOIN LATERAL (
    SELECT FROM captures c
    WHERE c.url_key >= r.start COLLATE "C" AND c.url_key < (@ends::text[])[r.place] COLLATE "C"
    ORDER BY c.url_key
    LIMIT 1
) one
ORDER BY r.place;
