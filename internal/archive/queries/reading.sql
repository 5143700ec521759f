-- name: Embedders :many
-- A reply that several seeds shared may be older than the page that asked for it.
SELECT wanted.place::integer AS place, sqlc.embed(c)
FROM unnest(@url_keys::text[]) WITH ORDINALITY AS wanted (key, place)
CROSS JOIN LATERAL (
    SELECT * FROM embeds n
    WHERE n.url_key = wanted.key COLLATE "C" AND n.captured_at = (@times::timestamptz[])[wanted.place]
    LIMIT 1000
) e
CROSS JOIN LATERAL (
    SELECT v.url_key, v.captured_at, v.file_id, v.record_offset FROM captures v
    WHERE v.url_key = e.via_key AND v.url = e.via
      AND v.captured_at BETWEEN e.captured_at - interval '30 days' AND e.captured_at + interval '1 day'
    ORDER BY abs(extract(epoch FROM v.captured_at - e.captured_at))
    LIMIT 1
) nearest
JOIN captures c ON (c.url_key, c.captured_at, c.file_id, c.record_offset)
    = (nearest.url_key, nearest.captured_at, nearest.file_id, nearest.record_offset);

-- name: CapturesBackward :many
SELECT * FROM captures c
WHERE (c.url_key, c.captured_at, c.file_id, c.record_offset)
    < (sqlc.arg(url_key)::text, sqlc.arg(captured_at)::timestamptz, sqlc.arg(file_id)::bigint, sqlc.arg(record_offset)::bigint)
  AND c.url_key >= @first::text
ORDER BY c.url_key DESC, c.captured_at DESC, c.file_id DESC, c.record_offset DESC
LIMIT @at_most::bigint;

-- name: KeysOfRange :many
-- It jumps from key to key, since one may have millions of captures.
WITH RECURSIVE found (key) AS (
    (SELECT c.url_key FROM captures c WHERE c.url_key >= @first::text AND c.url_key < @before::text
     ORDER BY c.url_key LIMIT 1)
    UNION ALL
    SELECT (SELECT c.url_key FROM captures c WHERE c.url_key > f.key AND c.url_key < @before::text
            ORDER BY c.url_key LIMIT 1)
    FROM found f WHERE f.key IS NOT NULL
)
SELECT key::text FROM found WHERE key IS NOT NULL LIMIT @at_most::bigint;

-- name: NearestKey :one
SELECT wanted.key::text FROM unnest(@url_keys::text[]) AS wanted (key)
CROSS JOIN LATERAL (
    (SELECT c.captured_at FROM captures c WHERE c.url_key = wanted.key COLLATE "C" AND c.captured_at <= @at
       AND NOT c.self_redirect ORDER BY c.captured_at DESC LIMIT 1)
    UNION ALL
    (SELECT c.captured_at FROM captures c WHERE c.url_key = wanted.key COLLATE "C" AND c.captured_at > @at
       AND NOT c.self_redirect ORDER BY c.captured_at LIMIT 1)
) near
ORDER BY abs(extract(epoch FROM near.captured_at - @at)), wanted.key
LIMIT 1;

-- name: TimesAround :many
(
    SELECT DISTINCT c.captured_at FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at <= @at AND NOT c.self_redirect
    ORDER BY c.captured_at DESC LIMIT @at_most::bigint
) UNION (
    SELECT DISTINCT c.captured_at FROM captures c
    WHERE c.url_key = @url_key AND c.captured_at > @at AND NOT c.self_redirect
    ORDER BY c.captured_at LIMIT @at_most::bigint
)
ORDER BY 1;

-- name: ProfiledTimes :many
SELECT url_key, captured_at FROM profiled_captures WHERE url_key = ANY(@url_keys::text[]);

-- name: ProfiledOrigins :many
SELECT DISTINCT origin FROM profiled_captures ORDER BY origin;

-- name: PageViews :many
SELECT DISTINCT ON (is_text) * FROM page_views
WHERE url_key = @url_key AND captured_at >= @earliest AND captured_at <= @latest
ORDER BY is_text, captured_at;
