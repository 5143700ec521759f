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
SELECT min(k.label)::text AS word FROM (
    SELECT t.key COLLATE "C" AS key, t.label, sum(t.n) AS n FROM tallies t
    WHERE t.name = 'keyword' AND t.key LIKE ALL(@patterns::text[])
    GROUP BY 1, 2 HAVING sum(t.n) > 0
) k
GROUP BY k.key
ORDER BY sum(k.n) DESC, k.key
LIMIT @max_rows;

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
