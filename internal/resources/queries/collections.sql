-- name: LockCollections :exec
-- One change of the tree at a time, so that none can close a circle.
LOCK TABLE collections IN EXCLUSIVE MODE;

-- name: LockCollection :exec
SELECT FROM collections WHERE id = $1 FOR NO KEY UPDATE;

-- name: InsertCollection :one
INSERT INTO collections (
    parent_id, title_cs, title_en, description_cs, description_en, starts_on, ends_on, search
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
RETURNING id;

-- name: UpdateCollection :exec
UPDATE collections
SET parent_id = $2, title_cs = $3, title_en = $4, description_cs = $5, description_en = $6,
    starts_on = $7, ends_on = $8, search = $9, version = version + 1
WHERE id = $1;

-- name: SetCollectionPicture :exec
UPDATE collections SET picture_id = @picture_id WHERE id = @id;

-- name: DeleteCollection :exec
DELETE FROM collections WHERE id = $1;

-- name: CollectionsByID :many
SELECT sqlc.embed(c),
    (SELECT coalesce(sum(t.n), 0) FROM tallies t WHERE (t.name, t.of_id, t.key) = ('member', c.id, 'resource'))::bigint
        AS resources,
    (SELECT coalesce(sum(t.n), 0) FROM tallies t WHERE (t.name, t.of_id, t.key) = ('member', c.id, 'seed'))::bigint
        AS seeds,
    (SELECT count(*) FROM collections p WHERE p.parent_id = c.id) AS parts,
    ARRAY(SELECT f.upload_id FROM collection_files f WHERE f.collection_id = c.id)::bigint[] AS files
FROM collections c
WHERE c.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], c.id);

-- name: ListCollections :many
WITH matching AS NOT MATERIALIZED (
    SELECT c.id FROM collections c
    WHERE c.search LIKE ALL(@patterns::text[])
      AND (cardinality(@patterns::text[]) > 0 OR coalesce(c.parent_id, 0) = @parent_id::bigint)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: CollectionTree :many
SELECT id, parent_id, title_cs, title_en FROM collections ORDER BY id DESC;

-- name: CollectionsOf :many
SELECT DISTINCT l.collection_id FROM collection_links l
WHERE l.resource_id = @resource_id::bigint AND l.id = ANY(ARRAY(
    SELECT m.id FROM collection_members m
    WHERE m.resource_id = @resource_id OR m.covering_keys && @scope_keys::text[]
))
ORDER BY l.collection_id DESC;

-- name: CollectedResources :many
SELECT DISTINCT resource_id FROM collection_links WHERE collection_id = ANY(@ids::bigint[]);

-- name: ResourcesRoundSeedMembers :many
SELECT DISTINCT resource_id FROM collection_links WHERE collection_id = ANY(@ids::bigint[]) AND url IS NOT NULL;

-- name: AddResourceMembers :many
-- A resource is there already if a loose seed was nominated since.
INSERT INTO collection_members (collection_id, resource_id)
SELECT @collection_id, r.id FROM resources r
WHERE r.id = ANY(@resource_ids::bigint[]) AND NOT EXISTS (
    SELECT FROM seeds s JOIN collection_members m ON m.key = s.key
    WHERE s.resource_id = r.id AND m.collection_id = @collection_id
)
ORDER BY r.id
ON CONFLICT DO NOTHING
RETURNING id;

-- name: AddSeedMembers :many
INSERT INTO collection_members (collection_id, url, scope, key, covering_keys)
SELECT @collection_id, s.url, s.scope, s.keys[1], s.keys
FROM jsonb_to_recordset(@seeds::jsonb) AS s (url text, scope text, keys text[])
ON CONFLICT DO NOTHING
RETURNING id;

-- name: ListMembers :many
WITH matching AS NOT MATERIALIZED (
    SELECT m.id FROM collection_members m LEFT JOIN resources r ON r.id = m.resource_id
    WHERE m.collection_id = @collection_id
      AND coalesce(r.search, lower(m.url)) LIKE ALL(@patterns::text[])
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: MembersByID :many
SELECT * FROM collection_links WHERE id = ANY(@ids::bigint[]) ORDER BY id;

-- name: MemberIDs :many
-- A resource takes the pages that lie in it along.
SELECT id FROM collection_links
WHERE collection_id = @collection_id
  AND (id = ANY(@ids::bigint[]) OR resource_id = ANY(@resource_ids::bigint[]))
ORDER BY id;

-- name: AllMemberIDs :many
SELECT id FROM collection_members WHERE collection_id = $1 ORDER BY id;

-- name: DeleteMembers :exec
DELETE FROM collection_members WHERE id = ANY(@ids::bigint[]);

-- name: InsertCollectionFile :exec
INSERT INTO collection_files (collection_id, upload_id) VALUES ($1, $2);
