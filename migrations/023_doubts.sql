-- +goose Up

-- A doubt is of one record, by its name, or without a name of all. So an everyday change costs the
-- next reader a look at a few records. What such a trigger misses of a change that another
-- transaction is making is found by the doubt of all that each new day raises.
ALTER TABLE publication_doubts ADD name text NOT NULL DEFAULT '';
CREATE INDEX ON publication_doubts (matter, due_on);

DROP TRIGGER doubt ON records;
DROP TRIGGER doubt ON seeds;
DROP TRIGGER doubt ON contracts;
DROP TRIGGER doubt ON holdings;
DROP TRIGGER doubt ON collection_members;
DROP TRIGGER doubt ON archive_files;

-- Runs a query after each statement that changes some columns of a table, as watch does, and
-- doubts the records of the resources that it gives.
-- +goose StatementBegin
CREATE PROCEDURE doubt(name text, matter text, of_table text, columns text, resources text)
LANGUAGE plpgsql AS $$
BEGIN
    CALL watch(name, of_table, columns, format($f$
        INSERT INTO publication_doubts (matter, name)
        SELECT DISTINCT %L, 'resource/' || id FROM (%s) found (id) WHERE id IS NOT NULL
    $f$, matter, resources));
END
$$;
-- +goose StatementEnd

CALL watch('doubt_records', 'records', 'name, state, version', $$
    INSERT INTO publication_doubts (matter, name)
    SELECT DISTINCT 'hiding', name FROM changes WHERE state <> 'draft'$$);

-- A new resource has no record.
CALL doubt('doubt_seeds', 'hiding', 'seeds', 'resource_id, main, url, scope_key', $$
    SELECT c.resource_id FROM changes c
    WHERE TG_OP <> 'INSERT' OR EXISTS (SELECT FROM records r WHERE r.resource_id = c.resource_id)$$);

-- A capture changes what is hidden only under a takedown for a period.
CALL doubt('doubt_files', 'hiding', 'archive_files', 'id', $$
    SELECT unnest(ARRAY(
        SELECT s.resource_id FROM seeds s
        WHERE s.key >= host_start(t.key) AND s.key < host_start(t.key) || '@'
          AND (t.key = ANY(s.covering_keys) OR s.key ~ '[:;?%]')))
    FROM takedowns t
    WHERE t.lifted_at IS NULL AND coalesce(t.captured_from, t.captured_until) IS NOT NULL
      AND EXISTS (SELECT FROM changes)$$);

CALL doubt('doubt_scopes', 'facts', 'contract_scopes', 'contract_id, excluded, key', $$
    SELECT resources_under(key, '{}') FROM changes$$);
CALL doubt('doubt_holdings', 'facts', 'holdings', 'publisher_id, key', $$
    SELECT resources_under(key, '{}') FROM changes$$);
CALL doubt('doubt_contracts', 'facts', 'contracts', 'id, publisher_id, blanket, held_keys, replaced_on, version', $$
    SELECT resources_under(unnest(
        ARRAY(SELECT s.key FROM contract_scopes s WHERE s.contract_id = c.id)
        || ARRAY(SELECT h.key FROM holdings h WHERE c.blanket AND h.publisher_id = c.publisher_id)), '{}')
    FROM changes c$$);

-- A collection's own seed counts for the narrowest resource that it lies in.
CALL doubt('doubt_members', 'facts', 'collection_members', 'collection_id, resource_id, covering_keys', $$
    SELECT resource_id FROM changes
    UNION ALL
    SELECT unnest(ARRAY(SELECT s.resource_id FROM seeds s WHERE s.scope_key = ANY(c.covering_keys)))
    FROM changes c$$);
CALL doubt('doubt_neighbours', 'facts', 'seeds', 'resource_id, scope_key', $$
    SELECT unnest(ARRAY(
        SELECT s.resource_id FROM collection_members m JOIN seeds s ON s.scope_key = ANY(m.covering_keys)
        WHERE m.covering_keys @> ARRAY[c.scope_key COLLATE "default"]))
    FROM changes c WHERE EXISTS (SELECT FROM publications WHERE starts_with(name, 'collection'))$$);

-- The publishers whose contracts may cover more than the full text has been told of.
CREATE TABLE text_doubts (publisher_id bigint NOT NULL);
CREATE INDEX ON text_doubts (publisher_id);
INSERT INTO text_doubts SELECT DISTINCT publisher_id FROM contracts;
CALL watch('text_doubt_contracts', 'contracts', 'id, publisher_id, held_keys, version', $$
    INSERT INTO text_doubts SELECT DISTINCT publisher_id FROM changes$$);
CALL watch('text_doubt_holdings', 'holdings', 'publisher_id, key', $$
    INSERT INTO text_doubts SELECT DISTINCT publisher_id FROM changes$$);
