-- name: InsertPublisher :one
INSERT INTO publishers (name, address, note, search) VALUES ($1, $2, $3, $4) RETURNING *;

-- name: UpdatePublisher :one
UPDATE publishers
SET name = @name, address = @address, note = @note, search = @search, version = version + 1
WHERE id = @id
RETURNING *;

-- name: LockPublisher :one
SELECT * FROM publishers WHERE id = $1 FOR NO KEY UPDATE;

-- name: PublisherNamed :one
SELECT * FROM publishers WHERE lower(name) = lower(sqlc.arg(name)::text COLLATE czech);

-- name: PublishersByID :many
SELECT sqlc.embed(p), (SELECT count(*) FROM contracts c WHERE c.publisher_id = p.id) AS contracts
FROM publishers p
WHERE p.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], p.id);

-- name: ListPublishers :many
WITH matching AS NOT MATERIALIZED (
    SELECT p.id, p.name FROM publishers p WHERE p.search LIKE ALL(@patterns::text[])
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.name > (SELECT a.name FROM publishers a WHERE a.id = @after)
ORDER BY m.name
LIMIT @max_rows;

-- name: InsertContact :exec
INSERT INTO contacts (publisher_id, name, email, phone) VALUES ($1, $2, $3, $4);

-- name: DeleteContact :one
DELETE FROM contacts WHERE id = @id AND publisher_id = @publisher_id RETURNING *;

-- name: Contacts :many
SELECT * FROM contacts WHERE publisher_id = $1 ORDER BY name, id;

-- name: InsertDraft :one
INSERT INTO contracts (publisher_id, state, note, reason, search, version)
VALUES ($1, 'draft', '', '', '', 0)
RETURNING id;

-- name: UpdateContract :exec
UPDATE contracts
SET publisher_id = @publisher_id, state = @state, number = @number, signed_on = @signed_on,
    starts_on = @starts_on, ends_on = @ends_on, note = @note, closed_on = @closed_on,
    reason = @reason, search = @search, version = version + 1
WHERE id = @id;

-- name: LockContract :one
SELECT id FROM contracts WHERE id = $1 FOR NO KEY UPDATE;

-- name: NextNumber :one
INSERT INTO contract_numbers AS n (year, last) VALUES ($1, 1)
ON CONFLICT (year) DO UPDATE SET last = n.last + 1
RETURNING last;

-- name: DeleteScopes :exec
DELETE FROM contract_scopes WHERE contract_id = $1;

-- name: CopyScopes :copyfrom
INSERT INTO contract_scopes (contract_id, position, excluded, url, scope, key)
VALUES ($1, $2, $3, $4, $5, $6);

-- name: ContractsByID :many
-- One statement, so that a contract's state and its scopes are of one moment.
SELECT sqlc.embed(c), p.name AS publisher, s.excluded, s.url, s.scope
FROM contracts c
JOIN publishers p ON p.id = c.publisher_id
JOIN contract_scopes s ON s.contract_id = c.id
WHERE c.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], c.id), s.position;

-- name: ContractsOver :many
SELECT DISTINCT contract_id FROM contract_scopes
WHERE key = ANY(@keys::text[]) AND NOT excluded
ORDER BY contract_id DESC;

-- name: ListContracts :many
WITH matching AS NOT MATERIALIZED (
    SELECT c.id FROM contracts c JOIN publishers p ON p.id = c.publisher_id
    WHERE (@publisher_id::bigint = 0 OR c.publisher_id = @publisher_id)
      AND c.search || ' ' || p.search LIKE ALL(@patterns::text[])
      AND @status::text IN ('', CASE
          WHEN c.state <> 'signed' THEN c.state
          WHEN c.starts_on > @today::date THEN 'not-started'
          WHEN c.ends_on < @today THEN 'expired'
          ELSE 'in-force' END)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: ListUncontracted :many
WITH matching AS (
    SELECT r.id FROM resources r WHERE r.selection = 'accepted'
    EXCEPT
    SELECT k.resource_id
    FROM (SELECT s.resource_id, unnest(s.covering_keys) AS key FROM seeds s WHERE s.main) k
    JOIN contract_scopes o ON o.key = k.key
    JOIN contracts c ON c.id = o.contract_id
    WHERE c.state <> 'signed' OR c.ends_on IS NULL OR c.ends_on >= @today::date
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: ListCovered :many
WITH matching AS (
    SELECT DISTINCT s.resource_id AS id FROM seeds s
    WHERE s.covering_keys && @covered::text[] AND NOT s.covering_keys && @excluded::text[]
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: ListUnsigned :many
WITH matching AS (
    SELECT DISTINCT k.resource_id AS id
    FROM (SELECT s.resource_id, unnest(s.covering_keys) AS key FROM seeds s) k
    JOIN contract_scopes o ON o.key = k.key
    JOIN contracts c ON c.id = o.contract_id
    WHERE c.state = 'draft' AND NOT o.excluded
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: MainSeedsInForce :many
-- Plain says that a contract without exclusions is among those over the seed.
SELECT k.resource_id, k.url, bool_or(NOT EXISTS (
    SELECT FROM contract_scopes x WHERE x.contract_id = c.id AND x.excluded
)) AS plain
FROM (SELECT s.resource_id, s.url, unnest(s.covering_keys) AS key FROM seeds s WHERE s.main) k
JOIN contract_scopes o ON o.key = k.key AND NOT o.excluded
JOIN contracts c ON c.id = o.contract_id
WHERE c.state = 'signed' AND daterange(c.starts_on, c.ends_on, '[]') @> @today::date
GROUP BY k.resource_id, k.url;
