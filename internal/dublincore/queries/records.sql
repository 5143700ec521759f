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

-- name: ListDrafted :many
WITH matching AS NOT MATERIALIZED (
    SELECT c.resource_id::bigint AS id FROM records c
    WHERE c.state = 'draft' AND (SELECT r.selection FROM resources r WHERE r.id = c.resource_id) = 'accepted'
)
SELECT m.id, (SELECT count(*) FROM (SELECT FROM matching LIMIT count_limit('records')) few) AS total
FROM matching m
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
