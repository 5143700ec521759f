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

-- name: PublishedCollections :many
-- The planner must not hope to meet them early among all records by title.
SELECT collection_id::bigint AS id, statements FROM records
WHERE collection_id IS NOT NULL AND state = 'published'
ORDER BY title || '', id;

-- name: CollectionsAbove :many
-- With the given ones. Statements are those of a published record, or null.
WITH RECURSIVE found AS (
    SELECT c.id, c.parent_id FROM collections c WHERE c.id = ANY(@ids::bigint[])
    UNION
    SELECT p.id, p.parent_id FROM found JOIN collections p ON p.id = found.parent_id
)
SELECT found.id, found.parent_id, r.statements FROM found
LEFT JOIN records r ON r.collection_id = found.id AND r.state = 'published';

-- name: PublishedParts :many
-- It looks through the parts that are not published.
WITH RECURSIVE found AS (
    SELECT @id::bigint AS id, NULL::text COLLATE "C" AS name
    UNION
    SELECT c.id, r.name FROM found JOIN collections c ON c.parent_id = found.id
    LEFT JOIN records r ON r.collection_id = c.id AND r.state = 'published'
    WHERE found.name IS NULL
)
SELECT found.name::text FROM found WHERE found.name IS NOT NULL ORDER BY found.id DESC;

-- name: PublicationsByName :many
SELECT * FROM publications WHERE name = ANY(@names::text[]);

-- name: PutPublications :one
-- A row is passed over if it is no longer the one that was read. An upsert would use up an ID
-- for each update, and the sitemap's parts are ranges of IDs.
WITH changed AS (
    UPDATE publications p
    SET visible = g.visible, digest = g.digest, sets = g.sets, ever_sets = g.ever_sets,
        facets = g.facets, version = g.version,
        stamped_at = CASE WHEN g.digest = p.digest THEN p.stamped_at ELSE @now::timestamptz END
    FROM jsonb_to_recordset(@publications::jsonb) AS g (
        name text, visible boolean, digest text, sets text[], ever_sets text[], facets jsonb, version bigint,
        read text)
    WHERE p.name = g.name AND p.digest = g.read
    RETURNING p.id
), added AS (
    INSERT INTO publications AS a (name, visible, digest, sets, ever_sets, facets, version, published_at, stamped_at)
    SELECT n.name, true, n.digest, n.sets, n.sets, n.facets, n.version, @now::timestamptz, @now::timestamptz
    FROM jsonb_to_recordset(@publications::jsonb)
        AS n (name text, digest text, sets text[], facets jsonb, version bigint, read text)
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

-- name: TakeDoubts :many
-- In the order of the records, in which new publications get their places.
WITH taken AS (DELETE FROM publication_doubts WHERE matter = @matter RETURNING name, due_on)
SELECT taken.name FROM taken LEFT JOIN records ON records.name = taken.name
WHERE taken.due_on <= @today::date
GROUP BY taken.name ORDER BY min(records.id);

-- name: AddDoubts :exec
INSERT INTO publication_doubts (matter, due_on, name) SELECT @matter, @due_on, unnest(@names::text[]);

-- name: PublishedNames :many
-- Those that are published or shown. Where only one of the two holds, or the publication is of
-- another version, the name is always given.
SELECT coalesce(r.name, p.name)::text AS name
FROM (SELECT x.id, x.name, x.resource_id, x.version FROM records x WHERE x.state = 'published') r
FULL JOIN (SELECT y.name, y.version FROM publications y WHERE y.visible) p ON p.name = r.name
WHERE @every::boolean OR r.version IS DISTINCT FROM p.version OR r.resource_id = ANY(@resources::bigint[])
ORDER BY r.id;

-- name: ListPublications :many
SELECT * FROM publications
WHERE id > @after AND stamped_at >= @since AND stamped_at < @before
  AND (@set::text = '' OR sets @> ARRAY[@set::text])
ORDER BY id
LIMIT @max_rows;

-- name: CountPublications :one
SELECT count(*) FROM publications
WHERE stamped_at >= @since AND stamped_at < @before AND (@set::text = '' OR sets @> ARRAY[@set::text]);

-- name: CountAllPublications :one
SELECT ((SELECT coalesce(sum(n), 0) FROM tallies WHERE name = 'public kind')
    + (SELECT count(*) FROM publications WHERE NOT visible))::bigint;

-- name: EarliestPublication :many
SELECT published_at FROM publications ORDER BY published_at LIMIT 1;

-- name: NewestPublications :many
SELECT * FROM publications WHERE visible AND starts_with(name, @kind::text) ORDER BY id DESC LIMIT @max_rows;

-- name: LastPublication :one
SELECT coalesce(max(id), 0)::bigint FROM publications WHERE visible;

-- name: PublicPages :many
SELECT name, stamped_at FROM publications WHERE visible AND id > @after AND id <= @until ORDER BY id;

-- name: PublicTerms :many
SELECT t.key, (
    SELECT l.label FROM tallies l WHERE l.name = @tally AND l.of_id = 0 AND l.key = t.key
    GROUP BY l.label HAVING sum(l.n) > 0 ORDER BY l.label LIMIT 1
)::text AS label, sum(t.n)::bigint AS count
FROM tallies t
WHERE t.name = @tally AND t.of_id = 0 AND t.key >= @start
GROUP BY t.key HAVING sum(t.n) > 0
ORDER BY t.key
LIMIT @max_rows;

-- name: PublishedResourceOver :many
SELECT s.resource_id FROM seeds s JOIN records r ON r.resource_id = s.resource_id AND r.state = 'published'
WHERE s.scope_key = ANY((SELECT @keys::text[])::text[])
ORDER BY s.scope = 'domain', length(s.scope_key) DESC, s.id
LIMIT 1;
