-- name: NewContractIDs :many
SELECT nextval('contracts_id_seq')::bigint FROM generate_series(1, @count::integer);

-- name: CopyContracts :copyfrom
INSERT INTO contracts (
    id, publisher_id, state, number, signed_on, starts_on, ends_on, note, closed_on, closed_at, reason,
    blanket, embargo_months, keep_open, licence, licence_version, licence_url, replaces_id,
    created_on, imported, search, opens_profiled
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22);

-- name: UpdateContract :exec
UPDATE contracts
SET publisher_id = $2, state = $3, number = $4, signed_on = $5, starts_on = $6, ends_on = $7, note = $8,
    closed_on = $9, closed_at = $10, reason = $11, blanket = $12, embargo_months = $13, keep_open = $14,
    licence = $15, licence_version = $16, licence_url = $17, replaces_id = $18,
    created_on = $19, imported = $20, search = $21, opens_profiled = $22, version = version + 1
WHERE id = $1;

-- name: LockContract :one
SELECT id FROM contracts WHERE id = $1 FOR NO KEY UPDATE;

-- name: SettleReplacement :exec
-- A successor that was terminated before its first day replaces nothing.
UPDATE contracts c SET replaced_on = (
    SELECT min(n.starts_on) FROM contracts n
    WHERE n.replaces_id = c.id AND (n.state = 'signed' OR n.state = 'terminated' AND n.closed_on >= n.starts_on)
)
WHERE c.id = $1;

-- name: SettleBlankets :exec
UPDATE contracts c SET held_keys = CASE WHEN c.held_keys IS NULL
    THEN ARRAY(SELECT h.key FROM holdings h WHERE h.publisher_id = c.publisher_id) END
WHERE c.blanket AND c.publisher_id = ANY(@publishers::bigint[]) AND (c.held_keys IS NULL) = (
    contract_status(c.state, c.starts_on, c.ends_on, c.replaced_on, @today::date)
        IN ('expired', 'replaced', 'terminated')
);

-- name: Successors :many
SELECT id FROM contracts WHERE replaces_id = @id::bigint ORDER BY id;

-- name: NextNumber :one
INSERT INTO contract_numbers AS n (year, last) VALUES ($1, 1)
ON CONFLICT (year) DO UPDATE SET last = n.last + 1
RETURNING last;

-- name: LockNumbers :exec
LOCK TABLE contract_numbers IN EXCLUSIVE MODE;

-- name: RaiseNumber :exec
INSERT INTO contract_numbers AS n (year, last) VALUES ($1, $2)
ON CONFLICT (year) DO UPDATE SET last = greatest(n.last, excluded.last);

-- name: DeleteScopes :exec
DELETE FROM contract_scopes WHERE contract_id = $1;

-- name: CopyScopes :copyfrom
INSERT INTO contract_scopes (contract_id, position, excluded, url, scope, key)
VALUES ($1, $2, $3, $4, $5, $6);

-- name: ContractsByID :many
-- One statement, so that a contract's state and its scopes are of one moment.
SELECT sqlc.embed(c), p.name AS publisher, s.excluded,
    coalesce(s.url, '')::text AS scope_url, coalesce(s.scope, 'page')::text AS scope_kind
FROM unnest((SELECT @ids::bigint[])) WITH ORDINALITY AS wanted (id, place) -- As in CoveringKeys.
JOIN contracts c ON c.id = wanted.id
JOIN publishers p ON p.id = c.publisher_id
LEFT JOIN contract_scopes s ON s.contract_id = c.id
ORDER BY wanted.place, s.position;

-- name: CoveringKeys :many
-- The subquery hides the array's length, for which PostgreSQL would plan every call anew.
SELECT contract_id, key FROM covered_scopes
WHERE key = ANY((SELECT @keys::text[])::text[]) ORDER BY contract_id DESC;

-- name: ContractsLike :many
-- Those that an imported row may repeat.
SELECT c.id FROM contracts c WHERE c.number = ANY(@numbers::text[])
UNION
SELECT c.id FROM contracts c
WHERE c.number IS NULL AND c.state IN ('signed', 'terminated') AND c.publisher_id = ANY(@publishers::bigint[])
  AND (c.blanket OR c.id IN (SELECT s.contract_id FROM contract_scopes s WHERE s.key = ANY(@keys::text[])));

-- name: ListCovered :many
WITH matching AS (
    SELECT DISTINCT resources_under(unnest(@covered::text[]), @excluded::text[])::bigint AS id
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: MainSeedsInForce :many
-- Plain says that a contract without exclusions or embargo is among those over the seed.
SELECT k.resource_id, k.url, bool_or(c.embargo_months = 0 AND NOT EXISTS (
    SELECT FROM contract_scopes x WHERE x.contract_id = c.id AND x.excluded
)) AS plain
FROM seeds k
CROSS JOIN LATERAL (SELECT n.contract_id FROM covered_scopes n WHERE n.key = ANY(k.covering_keys) OFFSET 0) o
JOIN contracts c ON c.id = o.contract_id
WHERE k.main AND k.resource_id = ANY(@among::bigint[])
  AND contract_status(c.state, c.starts_on, c.ends_on, c.replaced_on, @today::date) = 'in-force'
GROUP BY k.resource_id, k.url;

-- name: Funnel :many
SELECT t.of_id::integer AS year, sum(t.n)::bigint AS drafted,
    coalesce(sum(t.n) FILTER (WHERE t.key <> 'draft'), 0)::bigint AS offered,
    (coalesce(sum(t.n) FILTER (WHERE t.key NOT IN ('draft', 'negotiation')), 0) + coalesce(max(o.replied), 0))::bigint
        AS answered,
    coalesce(sum(t.n) FILTER (WHERE t.key IN ('signed', 'terminated')), 0)::bigint AS signed
FROM tallies t LEFT JOIN (
    SELECT extract(year FROM c.created_on) AS year, count(*) AS replied FROM contracts c
    WHERE c.state IN ('draft', 'negotiation') AND NOT c.imported AND c.licence = '' AND (
        EXISTS (SELECT FROM events e WHERE e.contract_id = c.id AND e.kind = 'reply' OFFSET 0)
        OR EXISTS (SELECT FROM requests r WHERE r.contract_id = c.id AND r.stop = 'reply' OFFSET 0))
    GROUP BY 1
) o ON o.year = t.of_id
WHERE t.name = 'negotiated'
GROUP BY t.of_id HAVING sum(t.n) > 0
ORDER BY 1 DESC;

-- name: InsertAmendment :exec
INSERT INTO amendments (contract_id, signed_on, reason, changes, actor, at) VALUES ($1, $2, $3, $4, $5, $6);

-- name: Amendments :many
SELECT * FROM amendments WHERE contract_id = $1 ORDER BY id;

-- name: InsertContractFile :exec
INSERT INTO contract_files (contract_id, upload_id) VALUES ($1, $2);

-- name: ContractFiles :many
SELECT upload_id FROM contract_files WHERE contract_id = $1;
