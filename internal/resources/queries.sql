-- name: LockSeeds :exec
LOCK TABLE seeds IN SHARE ROW EXCLUSIVE MODE;

-- name: KnownKeys :many
SELECT key FROM seeds WHERE key = ANY(@keys::text[]);

-- name: NewResourceIDs :many
SELECT nextval('resources_id_seq')::bigint FROM generate_series(1, @count::integer);

-- name: CopyResources :copyfrom
INSERT INTO resources (id, title, note, selection, nominated_by, nominated_at, search)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: CopySeeds :copyfrom
INSERT INTO seeds (resource_id, main, url, scope, key, site, covering_keys)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: LockResource :one
SELECT id FROM resources WHERE id = $1 FOR NO KEY UPDATE;

-- name: ResourcesByID :many
SELECT sqlc.embed(r), s.url, s.scope
FROM resources r JOIN seeds s ON s.resource_id = r.id AND s.main
WHERE r.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], r.id);

-- name: ResourceAt :one
SELECT resource_id FROM seeds WHERE key = $1;

-- name: ResourcesTitled :many
SELECT id FROM resources WHERE title = $1 LIMIT 2;

-- name: UpdateResource :exec
UPDATE resources SET title = @title, note = @note, search = @search, version = version + 1
WHERE id = @id;

-- name: UpdateMainSeed :exec
UPDATE seeds
SET url = @url, scope = @scope, key = @key, site = @site, covering_keys = @covering_keys
WHERE resource_id = @resource_id AND main;

-- name: UpdateSelection :exec
UPDATE resources
SET selection = @selection, reason = @reason, postponed_until = @postponed_until, round = @round
WHERE id = @id;

-- name: DueBack :many
SELECT id FROM resources WHERE selection = 'postponed' AND postponed_until <= @today::date;

-- name: ListResources :many
WITH matching AS NOT MATERIALIZED (
    SELECT r.id, r.title FROM resources r
    WHERE (@selection::text = '' OR r.selection = @selection)
      AND r.search LIKE ALL(@patterns::text[])
      AND (@voter::bigint = 0 OR r.selection IN ('nominated', 'rating') AND @voted::boolean = EXISTS (
          SELECT FROM ratings v
          WHERE v.resource_id = r.id AND v.round = r.round AND v.user_id = @voter
      ))
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR CASE WHEN @by_title::boolean
    THEN (m.title, m.id) > (SELECT a.title, a.id FROM resources a WHERE a.id = @after)
    ELSE m.id < @after END
ORDER BY CASE WHEN @by_title THEN m.title END, CASE WHEN @by_title THEN m.id END, m.id DESC
LIMIT @max_rows;

-- name: CountBySelection :many
SELECT selection, count(*) FROM resources GROUP BY selection;

-- name: PutRating :exec
INSERT INTO ratings (resource_id, round, user_id, score, comment, at)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (resource_id, round, user_id) DO UPDATE
SET score = excluded.score, comment = excluded.comment, at = excluded.at;

-- name: Ratings :many
SELECT v.*, coalesce(nullif(u.full_name, ''), u.name)::text AS curator
FROM ratings v JOIN users u ON u.id = v.user_id
WHERE resource_id = $1
ORDER BY round DESC, at;
