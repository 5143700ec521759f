-- name: MoveInContact :one
INSERT INTO contacts (publisher_id, name, email, phone, removed) VALUES ($1, $2, $3, $4, $5) RETURNING id;

-- name: PublishersWithBlankets :many
SELECT DISTINCT publisher_id FROM contracts WHERE blanket AND state <> 'declined';

-- name: MoveInHoldings :exec
INSERT INTO holdings (resource_id, publisher_id, url, scope, key)
SELECT unnest(@resource_ids::bigint[]), unnest(@publisher_ids::bigint[]), unnest(@urls::text[]),
    unnest(@scopes::text[]), unnest(@keys::text[])
ON CONFLICT DO NOTHING;

-- name: TakenNumbers :many
SELECT number::text FROM contracts WHERE number = ANY(@numbers::text[]);
