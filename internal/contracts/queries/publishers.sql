-- name: InsertPublisher :one
INSERT INTO publishers (name, address, note, search) VALUES ($1, $2, $3, $4) RETURNING *;

-- name: UpdatePublisher :exec
UPDATE publishers
SET name = @name, address = @address, note = @note, former_names = @former_names, search = @search,
    version = version + 1
WHERE id = @id;

-- name: LockPublisher :one
SELECT * FROM publishers WHERE id = $1 FOR NO KEY UPDATE;

-- name: LockPublishersForMerge :many
SELECT * FROM publishers WHERE id = ANY(@ids::bigint[]) ORDER BY id FOR UPDATE;

-- name: PublishersNamed :many
-- A present name comes before a former one.
SELECT n.name::text AS asked, p.id, p.name, 0 AS rank
FROM unnest(@names::text[]) AS n (name)
JOIN publishers p ON lower(p.name) = lower(n.name COLLATE czech)
UNION ALL
SELECT n.name::text, p.id, p.name, 1
FROM unnest(@names::text[]) AS n (name)
JOIN publishers p ON p.former_names <> '{}' AND lower(n.name COLLATE czech) = ANY(p.former_names)
ORDER BY rank DESC;

-- name: InsertPublishers :many
INSERT INTO publishers (name, address, note, search)
SELECT unnest(@names::text[]), '', '', unnest(@searches::text[])
ON CONFLICT DO NOTHING
RETURNING *;

-- name: PublishersByID :many
SELECT sqlc.embed(p), (SELECT count(*) FROM contracts c WHERE c.publisher_id = p.id) AS contracts
FROM publishers p
WHERE p.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], p.id);

-- name: MovePublisher :exec
WITH contacted AS (
    UPDATE contacts c SET publisher_id = @into_id::bigint WHERE c.publisher_id = @from_id::bigint
), contracted AS (
    UPDATE contracts c SET publisher_id = @into_id, version = c.version + 1 WHERE c.publisher_id = @from_id
), happened AS (
    UPDATE events e SET publisher_id = @into_id WHERE e.publisher_id = @from_id
), held AS (
    DELETE FROM holdings h WHERE h.publisher_id = @from_id RETURNING h.*
)
INSERT INTO holdings (resource_id, publisher_id, url, scope, key)
SELECT held.resource_id, @into_id::bigint, held.url, held.scope, held.key FROM held
ON CONFLICT DO NOTHING;

-- name: DeletePublisher :exec
DELETE FROM publishers WHERE id = $1;

-- name: InsertHolding :exec
INSERT INTO holdings (resource_id, publisher_id, url, scope, key) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT DO NOTHING;

-- name: DeleteHoldings :exec
DELETE FROM holdings WHERE resource_id = $1;

-- name: HoldingsOfPublisher :many
SELECT DISTINCT ON (key) url, scope FROM holdings WHERE publisher_id = $1 ORDER BY key;

-- name: HoldingsOfResources :many
SELECT h.resource_id, h.publisher_id, p.name AS publisher, h.url, h.scope
FROM holdings h JOIN publishers p ON p.id = h.publisher_id
WHERE h.resource_id = ANY(@ids::bigint[])
ORDER BY h.publisher_id, h.key;

-- name: MoveHoldings :exec
WITH held AS (DELETE FROM holdings h WHERE h.resource_id = @from_id RETURNING h.*)
INSERT INTO holdings (resource_id, publisher_id, url, scope, key)
SELECT @into_id::bigint, held.publisher_id, held.url, held.scope, held.key FROM held
ON CONFLICT DO NOTHING;

-- name: ListResourcesOfPublisher :many
WITH matching AS (
    SELECT h.resource_id AS id FROM holdings h WHERE h.publisher_id = @publisher_id
    UNION
    SELECT resources_under(o.key, '{}') FROM contract_scopes o JOIN contracts c ON c.id = o.contract_id
    WHERE c.publisher_id = @publisher_id AND NOT o.excluded
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;
