-- name: NewResourceIDs :many
SELECT nextval('resources_id_seq')::bigint FROM generate_series(1, @count::integer);

-- name: CopyResources :copyfrom
INSERT INTO resources (
    id, title, description, language, issn, keywords, keyword_keys, note,
    curator_id, proposer, proposer_name, urgent, selection, reason, postponed_until,
    nominated_by, nominated_at, search
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18);

-- name: LockResources :exec
SELECT FROM resources WHERE id = ANY(@ids::bigint[]) ORDER BY id FOR NO KEY UPDATE;

-- name: ResourcesByID :many
SELECT sqlc.embed(r),
    coalesce(c.name, '')::text AS curator_name,
    coalesce(nullif(c.full_name, ''), c.name, '')::text AS curator_label,
    t.picture_id, t.url AS picture_url, t.taken_at, t.asked_at, t.failed, t.chosen,
    (t.resource_id IS NOT NULL)::boolean AS looked
FROM unnest(@ids::bigint[]) WITH ORDINALITY AS wanted (id, place)
JOIN resources r ON r.id = wanted.id
LEFT JOIN users c ON c.id = r.curator_id
LEFT JOIN thumbnails t ON t.resource_id = r.id
ORDER BY wanted.place;

-- name: ResourcesTitled :many
SELECT id FROM resources WHERE title = $1 LIMIT 2;

-- name: UpdateResource :exec
UPDATE resources
SET title = @title, description = @description, language = @language, issn = @issn,
    keywords = @keywords, keyword_keys = @keyword_keys, note = @note, curator_id = @curator_id,
    proposer = @proposer, proposer_name = @proposer_name, urgent = @urgent,
    absorbed = @absorbed, search = @search, version = version + 1
WHERE id = @id;

-- name: Curators :many
SELECT id, name, coalesce(nullif(full_name, ''), name)::text AS label FROM users
WHERE NOT disabled AND roles && @roles::text[]
ORDER BY coalesce(nullif(full_name, ''), name);

-- name: Keywords :many
SELECT min(k.word)::text AS word
FROM (SELECT unnest(r.keywords) AS word, unnest(r.keyword_keys) AS key FROM resources r) k
WHERE k.key LIKE ALL(@patterns::text[])
GROUP BY k.key
ORDER BY count(*) DESC, k.key
LIMIT @max_rows;

-- name: ListResources :many
WITH matching AS NOT MATERIALIZED (
    SELECT r.id, r.title, r.priority FROM resources r
    WHERE (@selection::text = '' OR r.selection = @selection)
      AND r.search LIKE ALL(@patterns::text[])
      AND (@keyword::text = '' OR @keyword = ANY(r.keyword_keys))
      AND (@curator::text = '' OR @curator = '@none' AND r.curator_id IS NULL OR r.curator_id = (
          SELECT u.id FROM users u WHERE u.name = @curator OR @curator = '@me' AND u.id = @user_id::bigint
      ))
      AND (@rights::text = '' OR (r.id = ANY(@ruled::bigint[])) = (@rights <> 'reading-room'))
      AND (@plan::text = '' OR (r.id = ANY(@planned::bigint[])) = (@plan = 'planned'))
      AND (@collection::bigint = 0 OR r.id = ANY(@collected::bigint[]))
      AND (@live::text = '' OR (@live <> 'unknown') = EXISTS (
          SELECT FROM seeds s JOIN liveness l ON l.seed_id = s.id
          WHERE s.resource_id = r.id AND s.main AND l.state <> 'unknown' AND @live IN (l.state, 'unknown')
      ))
      AND (@task::text NOT IN ('rate', 'decide') OR r.selection IN ('nominated', 'rating'))
      AND (@task <> 'rate' OR NOT EXISTS (
          SELECT FROM ratings v WHERE v.resource_id = r.id AND v.round = r.round AND v.user_id = @user_id
      ))
      AND (@task NOT IN ('decide', 'answer') OR coalesce(r.curator_id, @user_id) = @user_id OR EXISTS (
          SELECT FROM users u WHERE u.id = r.curator_id AND (u.disabled OR NOT u.roles && @roles::text[])
      ))
      AND (@task <> 'decide' OR r.selection = 'rating' AND (SELECT quorum FROM selection_settings) <= (
          SELECT count(*) FROM ratings v WHERE v.resource_id = r.id AND v.round = r.round
      ))
      AND (@task <> 'answer' OR r.id = ANY(ARRAY(
          SELECT s.resource_id FROM liveness l JOIN seeds s ON s.id = l.seed_id
          WHERE NOT l.answered AND coalesce(s.ends_on >= @today::date, true)
      )) AND r.selection = 'accepted')
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR CASE @sort::text
    WHEN 'title' THEN (m.title, m.id) > (SELECT a.title, a.id FROM resources a WHERE a.id = @after)
    WHEN 'priority' THEN (m.priority, m.id) > (SELECT a.priority, a.id FROM resources a WHERE a.id = @after)
    WHEN 'oldest' THEN m.id > @after
    ELSE m.id < @after END
ORDER BY CASE WHEN @sort = 'title' THEN m.title END, CASE WHEN @sort = 'priority' THEN m.priority END,
    CASE WHEN @sort <> '' THEN m.id END, m.id DESC
LIMIT @max_rows;

-- name: CountBySelection :many
SELECT selection, count(*) FROM resources GROUP BY selection;

-- name: InsertComment :exec
INSERT INTO comments (resource_id, user_id, text, at) VALUES ($1, $2, $3, $4);

-- name: Comments :many
SELECT c.*, coalesce(nullif(u.full_name, ''), u.name)::text AS author
FROM comments c JOIN users u ON u.id = c.user_id
WHERE c.resource_id = $1 ORDER BY c.at, c.id;

-- name: DeleteComment :one
DELETE FROM comments WHERE id = @id AND resource_id = @resource_id RETURNING user_id, text;

-- name: PutView :exec
INSERT INTO saved_views (user_id, name, query, shared) VALUES ($1, $2, $3, $4)
ON CONFLICT (user_id, name) DO UPDATE SET query = excluded.query, shared = excluded.shared;

-- name: Views :many
SELECT * FROM saved_views WHERE user_id = $1 OR shared ORDER BY name, id;

-- name: DeleteView :one
DELETE FROM saved_views WHERE id = @id AND (user_id = @user_id OR shared AND @any_shared::boolean)
RETURNING id;
