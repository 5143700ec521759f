-- name: SeedsOf :many
SELECT resource_id, url FROM seeds WHERE resource_id = ANY(@ids::bigint[]) ORDER BY resource_id, main DESC, id;

-- name: Memberships :many
SELECT DISTINCT l.resource_id, l.collection_id FROM collection_links l
WHERE l.id = ANY(ARRAY(
    SELECT m.id FROM collection_members m WHERE m.resource_id = ANY(@ids::bigint[])
    UNION
    SELECT m.id FROM seeds s JOIN collection_members m ON m.covering_keys @> ARRAY[s.scope_key COLLATE "default"]
    WHERE s.resource_id = ANY(@ids::bigint[])
))
ORDER BY l.collection_id;

-- name: CollectionsWithRecords :many
-- Statements are those of a published record, or null.
SELECT c.id, c.parent_id, r.statements FROM collections c
LEFT JOIN records r ON r.collection_id = c.id AND r.state = 'published';

-- name: PublicationsByName :many
SELECT * FROM publications WHERE name = ANY(@names::text[]);

-- name: PutPublications :one
-- A row is passed over if it is no longer the one that was read. An upsert would use up an ID
-- for each update, and the sitemap's parts are ranges of IDs.
WITH changed AS (
    UPDATE publications p
    SET visible = g.visible, digest = g.digest, sets = g.sets, ever_sets = g.ever_sets,
        stamped_at = @now::timestamptz
    FROM jsonb_to_recordset(@publications::jsonb)
        AS g (name text, visible boolean, digest text, sets text[], ever_sets text[], read text)
    WHERE p.name = g.name AND p.digest = g.read
    RETURNING p.id
), added AS (
    INSERT INTO publications AS a (name, visible, digest, sets, ever_sets, published_at, stamped_at)
    SELECT n.name, true, n.digest, n.sets, n.sets, @now::timestamptz, @now::timestamptz
    FROM jsonb_to_recordset(@publications::jsonb) AS n (name text, digest text, sets text[], read text)
    WHERE n.read = ''
    ON CONFLICT (name) DO NOTHING
    RETURNING a.id
)
SELECT ((SELECT count(*) FROM changed) + (SELECT count(*) FROM added))::bigint;

-- name: HoldStamps :exec
SELECT pg_advisory_xact_lock_shared(hashtext('stamps'));

-- name: AwaitStamps :exec
SELECT pg_advisory_xact_lock(hashtext('stamps'));

-- name: InDoubt :one
SELECT EXISTS (SELECT FROM publication_doubts WHERE matter = @matter AND due_on <= @today);

-- name: TakeDoubts :exec
DELETE FROM publication_doubts WHERE matter = @matter;

-- name: AddDoubt :exec
INSERT INTO publication_doubts (matter, due_on) VALUES (@matter, @due_on);

-- name: PublishedNames :many
-- Those that are published or shown. Where only one of the two holds, the name is always given.
SELECT coalesce(r.name, p.name)::text AS name
FROM (SELECT x.id, x.name, x.resource_id FROM records x WHERE x.state = 'published') r
FULL JOIN (SELECT y.name FROM publications y WHERE y.visible) p ON p.name = r.name
WHERE @every::boolean OR r.name IS NULL OR p.name IS NULL OR r.resource_id = ANY(@resources::bigint[])
ORDER BY r.id;

-- name: ListPublications :many
SELECT * FROM publications
WHERE id > @after AND stamped_at >= @since AND stamped_at < @before
  AND (@set::text = '' OR @set::text = ANY(sets))
ORDER BY id
LIMIT @max_rows;

-- name: CountPublications :one
SELECT count(*) FROM publications
WHERE stamped_at >= @since AND stamped_at < @before AND (@set::text = '' OR @set::text = ANY(sets));

-- name: EarliestPublication :many
SELECT published_at FROM publications ORDER BY published_at LIMIT 1;

-- name: NewestPublications :many
SELECT * FROM publications WHERE visible AND starts_with(name, @kind::text) ORDER BY id DESC LIMIT @max_rows;

-- name: PublicFigures :one
SELECT count(*) FILTER (WHERE name LIKE 'resource/%') AS resources,
    count(*) FILTER (WHERE name LIKE 'collection/%') AS collections,
    coalesce(max(id), 0)::bigint AS last
FROM publications WHERE visible;

-- name: PublicPages :many
SELECT name, stamped_at FROM publications WHERE visible AND id > @after AND id <= @until ORDER BY id;

-- name: PublicTerms :many
SELECT t.key, min(t.label)::text AS label, count(*) FROM record_terms t
JOIN records r ON r.id = t.record_id
JOIN publications p ON p.name = r.name AND p.visible
WHERE t.element = @element AND t.key >= @start
GROUP BY t.key
ORDER BY t.key
LIMIT @max_rows;

-- name: PublishedResourceOver :many
SELECT s.resource_id FROM seeds s JOIN records r ON r.resource_id = s.resource_id AND r.state = 'published'
WHERE s.scope_key = ANY((SELECT @keys::text[])::text[])
ORDER BY s.scope = 'domain', length(s.scope_key) DESC, s.id
LIMIT 1;
