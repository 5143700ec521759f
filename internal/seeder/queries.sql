-- name: LockImports :one
SELECT pg_try_advisory_xact_lock(hashtext('seeder'));

-- name: Ledger :many
SELECT o.model, o.key, coalesce(m.into_id, o.id)::bigint AS id
FROM seeder_objects o LEFT JOIN merged_objects m ON m.id = o.id AND m.kind = CASE o.model
    WHEN 'source.source' THEN 'resource' WHEN 'publishers.publisher' THEN 'publisher' END;

-- name: CopyLedger :copyfrom
INSERT INTO seeder_objects (model, key, id) VALUES ($1, $2, $3);

-- name: PutPages :exec
INSERT INTO seeder_pages (kind, slug, id, term)
SELECT p."Kind", p."Slug", p."ID", p."Term"
FROM jsonb_to_recordset(@pages::jsonb) AS p ("Kind" text, "Slug" text, "ID" bigint, "Term" text)
ON CONFLICT DO NOTHING;

-- name: Page :one
SELECT coalesce(m.into_id, p.id)::bigint AS id, p.term
FROM seeder_pages p LEFT JOIN merged_objects m ON m.kind = p.kind AND m.id = p.id
WHERE p.kind = @kind AND p.slug = @slug;

-- name: PutDisagreements :exec
-- One that was settled comes back only if Seeder now says something else.
INSERT INTO seeder_disagreements AS d (id, kind, title, url, state, contracted, resource_id, contract_id)
SELECT n.source, n.kind, n.title, n.url, n.state, n.contracted, coalesce(n.resource_id, 0), n.contract_id
FROM jsonb_to_recordset(@found::jsonb) AS n (
    source bigint, kind text, title text, url text, state text, contracted boolean,
    resource_id bigint, contract_id bigint
)
ON CONFLICT (id) DO UPDATE
SET kind = excluded.kind, title = excluded.title, url = excluded.url, state = excluded.state,
    contracted = excluded.contracted, resource_id = excluded.resource_id,
    contract_id = excluded.contract_id, settled_by = '', settled_at = NULL
WHERE (d.state, d.contracted) <> (excluded.state, excluded.contracted);

-- name: DropDisagreements :exec
DELETE FROM seeder_disagreements WHERE id = ANY(@ids::bigint[]) AND settled_at IS NULL;

-- name: ListDisagreements :many
WITH matching AS NOT MATERIALIZED (
    SELECT d.id FROM seeder_disagreements d
    WHERE (d.settled_at IS NOT NULL) = @settled::boolean AND @kind::text IN ('', d.kind)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: CountDisagreements :many
SELECT kind, (settled_at IS NOT NULL)::boolean AS settled, count(*) FROM seeder_disagreements GROUP BY 1, 2;

-- name: DisagreementsByID :many
SELECT sqlc.embed(d), coalesce(m.into_id, d.resource_id)::bigint AS resource_id
FROM seeder_disagreements d LEFT JOIN merged_objects m ON m.kind = 'resource' AND m.id = d.resource_id
WHERE d.id = ANY(@ids::bigint[])
ORDER BY d.id;

-- name: SettleDisagreement :execrows
UPDATE seeder_disagreements SET settled_by = @settled_by, settled_at = @settled_at
WHERE id = @id AND (settled_by = '') <> (@settled_by = '');

-- name: ForgetInLedger :exec
DELETE FROM seeder_objects WHERE model = @model AND key = ANY(@keys::text[]);
