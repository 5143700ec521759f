-- name: PutRecords :many
-- A record does not come back if the stored version is not the one that was edited.
WITH put AS (
    INSERT INTO records AS r (
        resource_id, collection_id, state, statements, subjects, dismissed, title, search, complete,
        version, created_at, changed_at
    )
    SELECT n.resource_id, n.collection_id, n.state, n.statements, n.subjects, n.dismissed, n.title, n.search,
        n.complete, n.version, @now::timestamptz, @now::timestamptz
    FROM jsonb_to_recordset(@records::jsonb) AS n (
        resource_id bigint, collection_id bigint, state text, statements jsonb, subjects bigint[],
        dismissed text[], title text, search text, complete boolean, version bigint
    )
    ON CONFLICT (name) DO UPDATE
    SET state = excluded.state, statements = excluded.statements, subjects = excluded.subjects,
        dismissed = excluded.dismissed, title = excluded.title, search = excluded.search,
        complete = excluded.complete, version = excluded.version, changed_at = excluded.changed_at
    WHERE r.version = excluded.version - 1
    RETURNING r.id, r.name, r.version, r.state, r.statements, r.subjects
), kept AS (
    INSERT INTO record_versions (record_id, version, state, statements, subjects, actor, at)
    SELECT p.id, p.version, p.state, p.statements, p.subjects, @actor::text, @now::timestamptz FROM put p
), cleared AS (
    DELETE FROM record_terms t USING put p WHERE t.record_id = p.id
)
SELECT put.id, put.name FROM put;

-- name: CopyTerms :copyfrom
INSERT INTO record_terms (record_id, element, key, label) VALUES ($1, $2, $3, $4);

-- name: SetDismissed :execrows
UPDATE records SET dismissed = @dismissed WHERE id = @id AND version = @version;

-- name: RecordsByID :many
SELECT r.* FROM unnest(@ids::bigint[]) WITH ORDINALITY AS wanted (id, place)
JOIN records r ON r.id = wanted.id
ORDER BY wanted.place;

-- name: RecordsByName :many
SELECT * FROM records WHERE name = ANY(@names::text[]);

-- name: DeleteRecord :exec
DELETE FROM records WHERE id = $1;

-- name: ListRecords :many
-- The search column starts with the title. A title that is the phrase, or holds it, comes first.
WITH matching AS NOT MATERIALIZED (
    SELECT r.id, r.title, CASE
        WHEN @phrase::text = '' OR starts_with(r.search || ' ', @phrase::text || ' ') THEN 0
        WHEN strpos(r.search, @phrase::text) BETWEEN 1 AND length(r.title) THEN 1
        ELSE 2 END AS rank
    FROM records r
    WHERE @state::text IN ('', r.state)
      AND (@kind::text = '' OR (@kind = 'resource') = (r.collection_id IS NULL))
      AND (NOT @incomplete::boolean OR NOT r.complete)
      AND (NOT @public::boolean OR r.name IN (SELECT p.name FROM publications p WHERE p.visible))
      AND (sqlc.narg(subjects)::bigint[] IS NULL OR r.subjects && sqlc.narg(subjects))
      AND (sqlc.narg(resources)::bigint[] IS NULL OR r.resource_id = ANY(sqlc.narg(resources)::bigint[]))
      AND (@keyword::text = '' OR r.id IN (
          SELECT t.record_id FROM record_terms t WHERE t.element = 'subject' AND t.key = @keyword))
      AND (@publisher::text = '' OR r.id IN (
          SELECT t.record_id FROM record_terms t WHERE t.element = 'publisher' AND t.key = @publisher))
      AND (cardinality(@patterns::text[]) = 0 OR r.search LIKE ALL(@patterns::text[]) OR r.resource_id IN (
          SELECT s.resource_id FROM seeds s WHERE s.main
          AND (s.key = @seed_key::text OR lower(s.url) LIKE ALL(@patterns::text[]))))
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0
   OR (m.rank, m.title, m.id) > (
       SELECT coalesce((SELECT b.rank FROM matching b WHERE b.id = a.id), 0), a.title, a.id
       FROM records a WHERE a.id = @after)
ORDER BY m.rank, m.title, m.id
LIMIT @max_rows;

-- name: CountRecords :many
SELECT state, count(*) FROM records GROUP BY state;

-- name: ListUncatalogued :many
WITH matching AS (
    SELECT r.id FROM resources r LEFT JOIN records c ON c.resource_id = r.id
    WHERE r.selection = 'accepted' AND coalesce(c.state, '') = @state::text
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE m.id > @after::bigint
ORDER BY m.id
LIMIT @max_rows;

-- name: UnacceptedResources :many
SELECT id FROM resources WHERE id = ANY(@ids::bigint[]) AND selection <> 'accepted';

-- name: ResourcesOfSeeds :many
SELECT s.key, r.id, r.title, r.selection FROM seeds s JOIN resources r ON r.id = s.resource_id
WHERE s.key = ANY(@keys::text[]);

-- name: VersionsOf :many
SELECT * FROM record_versions
WHERE record_id = @record_id AND (@before::bigint = 0 OR version < @before)
ORDER BY version DESC
LIMIT @max_rows;
