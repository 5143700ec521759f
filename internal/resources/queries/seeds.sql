-- name: LockSeeds :exec
LOCK TABLE seeds IN SHARE ROW EXCLUSIVE MODE;

-- name: KnownKeys :many
SELECT key, resource_id FROM seeds WHERE key = ANY(@keys::text[]);

-- name: CopySeeds :copyfrom
INSERT INTO seeds (
    resource_id, main, url, scope, starts_on, ends_on, key, site, covering_keys, scope_key
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: PutSeed :execrows
-- No row is touched if the address is another resource's.
INSERT INTO seeds (
    resource_id, main, url, scope, starts_on, ends_on, key, site, covering_keys, scope_key
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (key) DO UPDATE
SET main = excluded.main, url = excluded.url, scope = excluded.scope, scope_key = excluded.scope_key,
    starts_on = excluded.starts_on, ends_on = excluded.ends_on
WHERE seeds.resource_id = excluded.resource_id;

-- name: UnsetMainSeed :exec
UPDATE seeds SET main = false WHERE resource_id = $1 AND main;

-- name: DeleteSeedsBut :exec
DELETE FROM seeds WHERE resource_id = @resource_id AND key <> ALL(@keys::text[]);

-- name: SeedsOf :many
SELECT s.id, s.resource_id, s.url, s.scope, s.starts_on, s.ends_on,
    l.state, l.finding, l.tries, l.asked, l.answered, l.checked_at
FROM seeds s LEFT JOIN liveness l ON l.seed_id = s.id
WHERE s.resource_id = ANY(@ids::bigint[])
ORDER BY s.main DESC, s.id;

-- name: SeedsAbove :many
SELECT a.place::integer AS place, s.resource_id, s.url
FROM jsonb_to_recordset(@addresses::jsonb) AS a (place integer, above text[], scopes text[]), LATERAL (
    SELECT * FROM seeds n WHERE n.key = ANY(a.above) OR n.scope_key = ANY(a.scopes)
    ORDER BY n.key = a.above[1] DESC, length(n.key) DESC
    LIMIT @max_rows
) s
ORDER BY a.place, s.key = a.above[1] DESC, length(s.key) DESC;

-- name: SeedsBelow :many
SELECT a.place::integer AS place, s.resource_id, s.url
FROM jsonb_to_recordset(@addresses::jsonb) AS a (place integer, below text[]), LATERAL (
    SELECT min(start) AS low, max(start || '@') AS high
    FROM (SELECT scope_start(unnest(a.below)) COLLATE "C" AS start) starts
) keys, LATERAL (
    SELECT * FROM seeds n WHERE n.key >= keys.low AND n.key < keys.high AND n.covering_keys && a.below
    ORDER BY n.key
    LIMIT @max_rows
) s
ORDER BY a.place, s.key;

-- name: ClaimDueSeeds :many
-- A seed is first checked a day after its nomination, and a day after each failed try.
INSERT INTO liveness AS held (seed_id, held_until)
SELECT s.id, sqlc.arg(held_until)::timestamptz FROM seeds s
JOIN resources r ON r.id = s.resource_id
LEFT JOIN liveness l ON l.seed_id = s.id
WHERE r.selection = 'accepted' AND daterange(s.starts_on, s.ends_on, '[]') @> @today::date
  AND coalesce(l.held_until <= @now::timestamptz, true)
  AND coalesce(l.checked_at, r.nominated_at) <= sqlc.arg(now) - interval '24 hours' * CASE
      WHEN l.checked_at IS NULL OR l.tries BETWEEN 1 AND sqlc.arg(tries)::integer - 1 THEN 1
      ELSE @days::integer END
ORDER BY l.checked_at NULLS FIRST, s.id
LIMIT @max_rows
ON CONFLICT (seed_id) DO UPDATE SET held_until = excluded.held_until
WHERE coalesce(held.held_until <= @now, true) AND coalesce(held.checked_at < @now, true)
RETURNING seed_id;

-- name: SeedsByID :many
SELECT id, resource_id, url, scope, site FROM seeds WHERE id = ANY(@ids::bigint[]) ORDER BY id;

-- name: PutLiveness :exec
INSERT INTO liveness (seed_id, state, finding, tries, asked, answered, checked_at)
VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (seed_id) DO UPDATE
SET state = excluded.state, finding = excluded.finding, tries = excluded.tries,
    asked = excluded.asked, answered = excluded.answered, checked_at = excluded.checked_at,
    held_until = NULL;

-- name: PutThumbnail :exec
INSERT INTO thumbnails (resource_id, picture_id, url, taken_at, asked_at, failed, chosen)
VALUES (@resource_id, @picture_id, @url, @taken_at, @asked_at, @failed, @chosen)
ON CONFLICT (resource_id) DO UPDATE
SET picture_id = excluded.picture_id, url = excluded.url, taken_at = excluded.taken_at,
    asked_at = excluded.asked_at, failed = excluded.failed, chosen = excluded.chosen;

-- name: OwnerOfSeed :one
SELECT r.title FROM seeds s JOIN resources r ON r.id = s.resource_id WHERE s.key = $1;
