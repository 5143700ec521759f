-- name: Settings :one
SELECT * FROM search_settings;

-- name: UpdateSettings :execrows
UPDATE search_settings SET everything = @everything, version = version + 1 WHERE version = @version;

-- name: UseIndex :exec
UPDATE search_settings SET index_name = @index_name;

-- name: HoldIndex :one
SELECT index_name FROM search_settings FOR SHARE;

-- name: ForgetTexts :exec
TRUNCATE text_tasks, extractions, text_problems, texts, sightings, text_index;

-- name: ForgetFileTasks :exec
DELETE FROM text_tasks WHERE file_id IS NOT NULL;

-- name: AddFileTasks :many
INSERT INTO text_tasks (file_id, url, scope)
SELECT f.id, '', 'page' FROM archive_files f
WHERE f.kind = 'archive' AND NOT f.stale AND NOT EXISTS (SELECT FROM text_tasks t WHERE t.file_id = f.id)
ORDER BY f.id
LIMIT 5000
ON CONFLICT DO NOTHING
RETURNING id;

-- name: TakeDoubts :many
DELETE FROM text_doubts
WHERE publisher_id = ANY(ARRAY(SELECT d.publisher_id FROM text_doubts d ORDER BY 1 LIMIT 1000))
RETURNING publisher_id;

-- name: DoubtAll :exec
INSERT INTO text_doubts SELECT DISTINCT publisher_id FROM contracts;

-- name: AddScopeTasks :many
INSERT INTO text_tasks (scope_key, url, scope)
SELECT s.key, s.url, s.scope FROM contracts c, LATERAL (
    SELECT n.key, n.url, n.scope FROM contract_scopes n WHERE n.contract_id = c.id AND NOT n.excluded
    UNION ALL
    SELECT h.key, h.url, h.scope FROM holdings h
    WHERE c.blanket AND h.publisher_id = c.publisher_id AND (c.held_keys IS NULL OR h.key = ANY(c.held_keys))
) s
WHERE c.publisher_id = ANY(@publishers::bigint[]) AND c.state IN ('signed', 'terminated')
  AND NOT EXISTS (SELECT FROM text_tasks t WHERE t.scope_key = s.key)
ON CONFLICT DO NOTHING
RETURNING id;

-- name: Task :one
SELECT * FROM text_tasks WHERE id = @id;

-- name: AdvanceTask :exec
UPDATE text_tasks SET bookmark = @bookmark, done = (@bookmark = '') WHERE id = @id;

-- name: Status :one
SELECT (SELECT count(*) FROM texts) AS texts, (SELECT count(*) FROM text_tasks WHERE NOT done) AS waiting;

-- name: Extraction :one
SELECT sha256 FROM extractions WHERE file_id = @file_id AND record_offset = @record_offset;

-- name: AddExtractions :exec
INSERT INTO extractions (file_id, record_offset, sha256)
SELECT unnest(@file_ids::bigint[]) AS file_id, unnest(@offsets::bigint[]) AS record_offset,
    unnest(@hashes::bytea[]) AS sha256
ORDER BY 1, 2
ON CONFLICT DO NOTHING;

-- name: AddProblem :exec
INSERT INTO text_problems (file_id, record_offset, url, captured_at, cause) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT DO NOTHING;

-- name: ListProblems :many
SELECT p.*, (SELECT count(*) FROM text_problems) AS total FROM text_problems p
WHERE @after::bigint = 0 OR p.id < @after
ORDER BY p.id DESC
LIMIT @max_rows;

-- name: LockTexts :many
-- A text without tags is new.
INSERT INTO texts (sha256, tags) SELECT unnest(@hashes::bytea[]), '{}'
ON CONFLICT (sha256) DO UPDATE SET tags = texts.tags
RETURNING id, sha256, tags;

-- name: SetTags :exec
UPDATE texts t SET tags = string_to_array(n.tags, ' ')
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@tags::text[]) AS tags) n
WHERE t.id = n.id;

-- name: AddSightings :exec
INSERT INTO sightings AS s (text_id, url_hash, url, tags, times)
SELECT n.text_id, encode(substr(sha256(convert_to(n.url, 'UTF8')), 1, 16), 'hex')::uuid, n.url,
    array_agg(DISTINCT tag), array_agg(DISTINCT n.at)
FROM (
    SELECT unnest(@text_ids::bigint[]) AS text_id, unnest(@urls::text[]) AS url,
        unnest(@tags::text[]) AS tags, unnest(@times::timestamptz[]) AS at
) n, unnest(string_to_array(n.tags, ' ')) AS tag
GROUP BY n.text_id, n.url
ON CONFLICT (text_id, url_hash) DO UPDATE
SET tags = ARRAY(SELECT DISTINCT unnest(s.tags || excluded.tags)),
    times = ARRAY(SELECT DISTINCT unnest(s.times || excluded.times))
WHERE NOT (s.tags @> excluded.tags AND s.times @> excluded.times);

-- name: SightingsOf :many
SELECT s.text_id, s.url, s.times
FROM unnest((SELECT @ids::bigint[])) AS wanted (id)
CROSS JOIN LATERAL (
    SELECT * FROM sightings n
    WHERE n.text_id = wanted.id AND n.tags @> @tags::text[] AND (n.tags && @sites::text[]) IS NOT false
    LIMIT 50
) s
ORDER BY s.text_id, length(s.url), s.url;

-- name: ClearIndex :exec
TRUNCATE text_index;

-- name: PutDocuments :exec
INSERT INTO text_index (id, site, title, terms, folded, body)
SELECT unnest(@ids::bigint[]), unnest(@sites::text[]), unnest(@titles::text[]),
    unnest(@terms::text[])::tsvector, unnest(@folded::text[]), unnest(@bodies::text[]);

-- name: TagDocuments :exec
UPDATE text_index x SET terms = x.terms || n.terms::tsvector
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@terms::text[]) AS terms) n
WHERE x.id = n.id;

-- name: FindDocuments :many
-- Ranking all texts with a common word takes seconds. So the sites take turns among
-- a larger number, those with the words in their title first, and only the first are ranked.
WITH candidates AS (
    (
        SELECT x.id, x.site, true AS titled FROM text_index x
        WHERE x.terms @@ (@in_title::text)::tsquery AND x.folded LIKE ALL(@phrases::text[])
          AND x.folded NOT LIKE ALL(@unwanted::text[])
        LIMIT sqlc.arg(pool)::bigint
    ) UNION ALL (
        SELECT x.id, x.site, false FROM text_index x
        WHERE x.terms @@ (@anywhere::text)::tsquery AND x.folded LIKE ALL(@phrases::text[])
          AND x.folded NOT LIKE ALL(@unwanted::text[])
        LIMIT sqlc.arg(pool)::bigint
    )
), chosen AS (
    SELECT c.id, bool_or(c.titled) AS titled FROM candidates c GROUP BY c.id, c.site
    ORDER BY row_number() OVER (PARTITION BY c.site ORDER BY bool_or(c.titled) DESC, c.id), 2 DESC, 1
    LIMIT @at_most::bigint
)
SELECT x.id FROM chosen JOIN text_index x ON x.id = chosen.id
ORDER BY chosen.titled DESC, ts_rank(x.terms, (@ranked::text)::tsquery) DESC, x.id DESC;

-- name: DocumentTexts :many
SELECT id, title, body FROM text_index WHERE id = ANY(@ids::bigint[]);
