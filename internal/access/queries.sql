-- name: NewTakedownIDs :many
SELECT nextval('takedowns_id_seq')::bigint FROM generate_series(1, @count::integer);

-- name: CopyTakedowns :copyfrom
INSERT INTO takedowns (
    id, url, scope, key, captured_from, captured_until, reason, asked_by, decided_by, made_at, search
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11);

-- name: LiftTakedown :execrows
UPDATE takedowns SET lifted_at = @lifted_at::timestamptz, lift_reason = @lift_reason
WHERE id = @id AND lifted_at IS NULL;

-- name: TakedownsByID :many
SELECT * FROM takedowns WHERE id = ANY(@ids::bigint[]) ORDER BY id DESC;

-- name: TakedownsByKey :many
-- The subquery hides the array's length, for which PostgreSQL would plan every call anew.
SELECT * FROM takedowns WHERE key = ANY((SELECT @keys::text[])::text[]) ORDER BY id;

-- name: StandingTakedowns :many
SELECT * FROM takedowns WHERE lifted_at IS NULL ORDER BY id;

-- name: ListTakedowns :many
WITH matching AS NOT MATERIALIZED (
    SELECT t.id FROM takedowns t
    WHERE t.search LIKE ALL(@patterns::text[]) AND (t.lifted_at IS NOT NULL) = @lifted::boolean
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: MainSeedsNearTakedowns :many
-- An address with a port, parameters, a query or an escape may be blocked through an alias.
SELECT s.resource_id, s.url FROM seeds s
WHERE s.main AND s.resource_id = ANY(@among::bigint[]) AND (s.key ~ '[:;?%]' OR EXISTS (
    SELECT FROM takedowns t WHERE t.key = ANY(s.covering_keys) AND t.lifted_at IS NULL
));

-- name: SeedsInRanges :many
SELECT s.resource_id, s.url
FROM (SELECT unnest(@starts::text[]) AS low, unnest(@ends::text[]) AS high) r
JOIN seeds s ON s.key >= r.low AND s.key < r.high;

-- name: OwnersOfScopes :many
SELECT DISTINCT resource_id FROM seeds WHERE scope_key = ANY(@keys::text[]);

-- name: InsertBlockedPreview :exec
INSERT INTO blocked_previews (token_hash, takedown_id, user_id) VALUES ($1, $2, $3);

-- name: BlockedPreview :one
SELECT takedown_id, user_id FROM blocked_previews WHERE token_hash = $1;

-- name: HidingsByKey :many
SELECT * FROM hidings WHERE key = ANY(@keys::text[]);

-- name: Hidings :many
SELECT * FROM hidings ORDER BY result_id;

-- name: Hide :exec
INSERT INTO hidings (result_id, key, url, scope, first_at, before_at) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT DO NOTHING;

-- name: Unhide :exec
DELETE FROM hidings WHERE result_id = $1;
