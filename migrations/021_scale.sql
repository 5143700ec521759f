-- +goose Up
SET CONSTRAINTS ALL IMMEDIATE;
SET LOCAL maintenance_work_mem = '256MB';

-- Where a count of a list over this table stops: at postgres.Many, or in a small table nowhere.
CREATE FUNCTION count_limit(of_table text) RETURNS bigint STABLE LANGUAGE sql AS $$
    SELECT 501::bigint FROM pg_class WHERE oid = of_table::regclass AND reltuples > 30000
$$;

-- Runs an action after each statement that changes some columns of a table. The action reads
-- them from "changes", where sign is positive for values that came and negative for those that
-- went. Its plan is kept, and must not be one for a table that was small then.
-- +goose StatementBegin
CREATE PROCEDURE watch(name text, of_table text, columns text, action text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format($f$
        CREATE FUNCTION %1$I() RETURNS trigger LANGUAGE plpgsql
        SET enable_seqscan = off SET jit = off AS $body$
        BEGIN
            IF TG_OP = 'INSERT' THEN
                WITH changes AS (SELECT %3$s, 1 AS sign FROM came) %4$s;
            ELSIF TG_OP = 'DELETE' THEN
                WITH changes AS (SELECT %3$s, -1 AS sign FROM went) %4$s;
            ELSE
                WITH changes AS (
                    SELECT %3$s, sum(sign) AS sign
                    FROM (SELECT %3$s, 1 AS sign FROM came UNION ALL SELECT %3$s, -1 FROM went) rows
                    GROUP BY %3$s HAVING sum(sign) <> 0
                ) %4$s;
            END IF;
            RETURN NULL;
        END $body$;
        CREATE TRIGGER %1$s_insert AFTER INSERT ON %2$I
            REFERENCING NEW TABLE came EXECUTE FUNCTION %1$I();
        CREATE TRIGGER %1$s_delete AFTER DELETE ON %2$I
            REFERENCING OLD TABLE went EXECUTE FUNCTION %1$I();
        CREATE TRIGGER %1$s_update AFTER UPDATE ON %2$I
            REFERENCING OLD TABLE went NEW TABLE came EXECUTE FUNCTION %1$I()
    $f$, name, of_table, columns, action);
END
$$;
-- +goose StatementEnd

-- A search over two tables can use no index, so these have a copy of the other's words.
ALTER TABLE contracts ADD publisher_search text NOT NULL DEFAULT '';
ALTER TABLE records ADD address text NOT NULL DEFAULT '';
ALTER TABLE assessments ADD search text NOT NULL DEFAULT '';
UPDATE contracts c SET publisher_search = p.search FROM publishers p WHERE p.id = c.publisher_id;
UPDATE records r SET address = lower(s.url) FROM seeds s WHERE s.resource_id = r.resource_id AND s.main;
UPDATE assessments a SET search = concat(r.search, ' ', lower(x.url))
FROM results x LEFT JOIN resources r ON r.id = x.resource_id WHERE x.id = a.result_id;

-- +goose StatementBegin
CREATE FUNCTION copy_words() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    CASE TG_TABLE_NAME
    WHEN 'contracts' THEN
        NEW.publisher_search := concat((SELECT search FROM publishers WHERE id = NEW.publisher_id));
    WHEN 'records' THEN
        NEW.address := concat((SELECT lower(url) FROM seeds WHERE resource_id = NEW.resource_id AND main));
    WHEN 'assessments' THEN
        NEW.search := concat((SELECT search FROM resources WHERE id = NEW.resource_id), ' ',
            (SELECT lower(url) FROM results WHERE id = NEW.result_id));
    END CASE;
    RETURN NEW;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER copy_words BEFORE INSERT OR UPDATE OF publisher_id ON contracts
    FOR EACH ROW EXECUTE FUNCTION copy_words();
CREATE TRIGGER copy_words BEFORE INSERT OR UPDATE OF resource_id ON records
    FOR EACH ROW EXECUTE FUNCTION copy_words();
CREATE TRIGGER copy_words BEFORE INSERT OR UPDATE OF resource_id ON assessments
    FOR EACH ROW EXECUTE FUNCTION copy_words();

-- Each of these sets off the trigger above. A new publisher or resource has nothing to copy to.
CALL watch('words_of_publishers', 'publishers', 'id, search', $$
    UPDATE contracts SET publisher_id = publisher_id
    WHERE TG_OP = 'UPDATE' AND publisher_id = ANY(ARRAY(SELECT id FROM changes))$$);
CALL watch('words_of_resources', 'resources', 'id, search', $$
    UPDATE assessments SET resource_id = resource_id
    WHERE TG_OP = 'UPDATE' AND resource_id = ANY(ARRAY(SELECT id FROM changes))$$);
CALL watch('words_of_seeds', 'seeds', 'resource_id, main, url', $$
    UPDATE records SET resource_id = resource_id
    WHERE resource_id = ANY(ARRAY(SELECT resource_id FROM changes WHERE main AND sign > 0))$$);

-- Without pg_trgm a search finds the same, by reading its whole table.
-- +goose StatementBegin
DO $$
BEGIN
    CREATE EXTENSION IF NOT EXISTS pg_trgm;
    CREATE INDEX resources_words ON resources USING gin (search gin_trgm_ops);
    CREATE INDEX publishers_words ON publishers USING gin (search gin_trgm_ops);
    CREATE INDEX contracts_words ON contracts USING gin ((search || ' ' || publisher_search) gin_trgm_ops);
    CREATE INDEX records_words ON records USING gin (search gin_trgm_ops, address gin_trgm_ops);
    CREATE INDEX results_words ON results USING gin (lower(url) gin_trgm_ops);
    CREATE INDEX assessments_words ON assessments USING gin (search gin_trgm_ops);
EXCEPTION WHEN feature_not_supported OR undefined_file OR insufficient_privilege OR undefined_object THEN
    RAISE WARNING 'searches go without an index: %', SQLERRM;
END
$$;
-- +goose StatementEnd

-- The planner tells a rare word from a common one by these samples.
ALTER TABLE resources ALTER search SET STATISTICS 500;
ALTER TABLE publishers ALTER search SET STATISTICS 500;
ALTER TABLE records ALTER search SET STATISTICS 500;
ALTER TABLE assessments ALTER search SET STATISTICS 500;

CREATE INDEX ON resources (priority, id);
CREATE INDEX resources_undecided ON resources (priority, id) WHERE selection IN ('nominated', 'rating');
CREATE INDEX ON resources (postponed_until) WHERE selection = 'postponed';
CREATE INDEX ON resources (curator_id, id) WHERE curator_id IS NOT NULL;
-- An index entry's size is limited.
UPDATE resources SET keyword_keys = ARRAY(SELECT left(unnest(keyword_keys), 300))
WHERE length(keyword_keys::text) > 300;
CREATE INDEX ON resources USING gin (keyword_keys) WHERE keyword_keys <> '{}';
CREATE INDEX ON publishers (name, id);
CREATE INDEX ON contracts (state, id);
CREATE INDEX ON contracts (ends_on) WHERE ends_on IS NOT NULL;
CREATE INDEX ON contracts (replaced_on) WHERE replaced_on IS NOT NULL;
CREATE INDEX ON contracts (starts_on);
CREATE INDEX ON records (title, id);
CREATE INDEX records_incomplete ON records (title, id) WHERE NOT complete;
CREATE INDEX records_drafts ON records (resource_id) WHERE state = 'draft';
CREATE INDEX ON publications (published_at);
CREATE INDEX publications_deleted ON publications (id) WHERE NOT visible;
CREATE INDEX ON publications USING gin (sets);
CREATE INDEX publications_of_collections ON publications (id) WHERE starts_with(name, 'collection');
CREATE INDEX ON resource_schedules (frequency, resource_id);
CREATE INDEX text_tasks_waiting ON text_tasks (id) WHERE NOT done;
CREATE INDEX ON results (run_id, live_stop, id) WHERE live_stop <> '';
CREATE INDEX results_aliases ON results (run_id, id) WHERE alias_of <> '';
DROP INDEX assessments_run_id_verdict_idx;
CREATE INDEX ON assessments (run_id, verdict, severity, result_id);
CREATE INDEX ON assessments (run_id, severity, result_id);
CREATE INDEX assessments_of_resources ON assessments (run_id) WHERE resource_id IS NOT NULL;
CREATE INDEX ON assessments (verdict, severity, result_id) WHERE open OR own <> '';
CREATE INDEX ON assessments (assignee_id, severity, result_id) WHERE open OR own <> '';
CREATE INDEX ON assessments USING gin (kinds) WHERE kinds <> '{}';

-- Without a subquery of its own, waits is planned as a part of the statement that calls it.
CREATE FUNCTION looked_at_lately(resource bigint, at timestamptz) RETURNS boolean STABLE LANGUAGE sql AS $$
    SELECT EXISTS (
        SELECT FROM assessments o WHERE o.resource_id = resource
          AND o.looked_at > at - (SELECT make_interval(months => months) FROM quality_settings))
$$;
CREATE OR REPLACE FUNCTION waits(a assessments, at timestamptz) RETURNS boolean STABLE LANGUAGE sql AS $$
    SELECT a.own = 'review' OR a.open AND (
        a.own = '' AND a.automatic <> 'pass' OR a.resource_id IS NOT NULL AND NOT looked_at_lately(a.resource_id, at))
$$;

-- What readers browse a visible record by, as [name, key, label], and its version then.
ALTER TABLE publications ADD facets jsonb NOT NULL DEFAULT '[]', ADD version bigint NOT NULL DEFAULT 0;
INSERT INTO publication_doubts (matter) VALUES ('hiding');

-- A record is counted under all that lies above its subjects.
CALL watch('facets_of_subjects', 'subjects', 'id, scheme, code, parent', $$
    UPDATE publications SET version = 0 WHERE name = ANY(ARRAY(
        WITH RECURSIVE below AS (
            SELECT id, scheme, code FROM changes
            UNION
            SELECT s.id, s.scheme, s.code FROM below b JOIN subjects s ON s.scheme = b.scheme AND s.parent = b.code
        )
        SELECT name FROM records WHERE subjects && ARRAY(SELECT id FROM below)))$$);
CREATE TRIGGER doubt_facets AFTER INSERT OR UPDATE ON subjects EXECUTE FUNCTION doubt_publications('hiding');

-- A count is the sum of its rows. Writers only add rows, so none waits, and a worker folds them.
CREATE TABLE tallies (
    name   text COLLATE "C" NOT NULL,
    -- The run, collection or year that it is of, or 0.
    of_id  bigint NOT NULL,
    key    text COLLATE czech NOT NULL,
    label  text NOT NULL,
    n      bigint NOT NULL,
    folded boolean NOT NULL DEFAULT false
);
CREATE INDEX ON tallies (name, of_id, key);
CREATE INDEX tallies_unfolded ON tallies (name) WHERE NOT folded;

-- Counts a table's rows from now on. For each row, "counted" gives name, of_id, key and label.
-- +goose StatementBegin
CREATE PROCEDURE tally(of_table text, columns text, counted text) LANGUAGE plpgsql AS $$
DECLARE
    action text := format('INSERT INTO tallies (name, of_id, key, label, n)
        SELECT t.*, sum(sign) FROM changes, LATERAL (%s) t (name, of_id, key, label)
        GROUP BY 1, 2, 3, 4 HAVING sum(sign) <> 0', counted);
BEGIN
    EXECUTE format('WITH changes AS (SELECT %s, 1 AS sign FROM %I) %s', columns, of_table, action);
    CALL watch('tally_' || of_table, of_table, columns, action);
END
$$;
-- +goose StatementEnd

CALL tally('resources', 'selection, keywords, keyword_keys', $$
    SELECT 'selection', 0, selection, ''
    UNION ALL SELECT 'keyword', 0, unnest(keyword_keys), unnest(keywords) WHERE keywords <> '{}'$$);
CALL tally('collection_members', 'collection_id, resource_id', $$
    SELECT 'member', collection_id, CASE WHEN resource_id IS NULL THEN 'seed' ELSE 'resource' END, ''$$);
CALL tally('mail', 'state', $$SELECT 'letter', 0, state, ''$$);
CALL tally('contracts', 'state, created_on, imported, licence', $$
    SELECT 'negotiated', extract(year FROM created_on)::bigint, state, '' WHERE NOT imported AND licence = ''$$);
CALL tally('records', 'state', $$SELECT 'record', 0, state, ''$$);
CALL tally('publications', 'facets', $$
    SELECT 'public ' || (f ->> 0), 0, f ->> 1, f ->> 2 FROM jsonb_array_elements(facets) f$$);
CALL tally('resource_schedules', 'frequency, starts_on, ends_on', $$
    SELECT 'schedule', 0, frequency::text,
        concat(to_char(starts_on, 'YYYY-MM-DD'), '/', to_char(ends_on, 'YYYY-MM-DD'))$$);
CALL tally('results', 'run_id, live_stop, alias_of', $$
    SELECT 'stop', run_id, live_stop, '' WHERE live_stop <> ''
    UNION ALL SELECT 'stop', run_id, 'alias', '' WHERE live_stop <> '' AND alias_of <> ''$$);
CALL tally('assessments', 'run_id, verdict, kinds', $$
    SELECT 'verdict', run_id, verdict, '' UNION ALL SELECT 'finding', run_id, unnest(kinds), ''$$);

-- The index key of each address in a scope starts with this, followed by less than "@".
CREATE FUNCTION scope_start(scope_key text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
    SELECT CASE right(scope_key, 3)
        WHEN ', *' THEN split_part(left(scope_key, -3), ':', 1)
        WHEN '/ *' THEN left(scope_key, -3)
        ELSE scope_key END
$$;
CREATE FUNCTION host_start(key text) RETURNS text IMMUTABLE LANGUAGE sql AS $$
    SELECT split_part(split_part(scope_start(key), ')', 1), ':', 1)
$$;

-- The resource of each seed that lies in a scope, and in none of the excluded.
CREATE FUNCTION resources_under(scope text, excluded text[]) RETURNS SETOF bigint
STABLE ROWS 2 LANGUAGE sql AS $$
    SELECT s.resource_id FROM seeds s
    WHERE s.key >= scope_start($1) AND s.key < scope_start($1) || '@'
      AND $1 = ANY(s.covering_keys) AND NOT s.covering_keys && $2 COLLATE "default"
$$;

-- The lists that a resource is on, each with the days for which that holds. A list's rows are few
-- or lie far apart, so to find them here would mean to look at every resource.
CREATE VIEW current_shortlists AS
SELECT 'to-contract' AS list, r.id AS resource_id, coalesce((
    -- A contract that was declined or terminated is an answer too.
    SELECT max(CASE WHEN c.state = 'signed' THEN least(c.replaced_on, c.ends_on + 1, 'infinity') ELSE 'infinity' END)
    FROM covered_scopes o JOIN contracts c ON c.id = o.contract_id
    WHERE o.key = ANY(s.covering_keys) AND NOT EXISTS (
        SELECT FROM contract_scopes x WHERE x.contract_id = c.id AND x.excluded AND x.key = ANY(s.covering_keys))
), '-infinity') AS first_day, date 'infinity' AS last_day
FROM resources r JOIN seeds s ON s.resource_id = r.id AND s.main WHERE r.selection = 'accepted'
UNION ALL
SELECT 'to-sign', r.id, '-infinity', 'infinity' FROM resources r
WHERE EXISTS (
    SELECT FROM seeds s WHERE s.resource_id = r.id AND EXISTS (
        SELECT FROM covered_scopes o JOIN contracts c ON c.id = o.contract_id
        WHERE o.key = ANY(s.covering_keys) AND c.state = 'draft' OFFSET 0))
UNION ALL
SELECT 'to-catalogue', r.id, '-infinity', 'infinity' FROM resources r
WHERE r.selection = 'accepted' AND NOT EXISTS (SELECT FROM records c WHERE c.resource_id = r.id)
UNION ALL
SELECT 'to-harvest', r.id, '-infinity',
    (SELECT coalesce(max(coalesce(s.ends_on, 'infinity')), '-infinity') FROM seeds s WHERE s.resource_id = r.id)
FROM resources r
WHERE r.selection = 'accepted'
  AND NOT EXISTS (SELECT FROM results x WHERE x.resource_id = r.id AND x.stop <> 'no-contract')
UNION ALL
-- A seed of these may be owed its first capture. The glance of a domain harvest is none.
SELECT 'untried', r.id, '-infinity', 'infinity' FROM resources r
WHERE r.selection = 'accepted' AND EXISTS (
    SELECT FROM seeds s WHERE s.resource_id = r.id AND NOT EXISTS (
        SELECT FROM results x JOIN runs n ON n.id = x.run_id
        WHERE x.key = s.key AND x.stop NOT IN ('', 'no-contract') AND n.purpose <> 'patch' AND n.priority < 3
        OFFSET 0))
UNION ALL
-- These two only say where to look. Access is decided anew each time.
SELECT 'maybe-public', s.resource_id, '-infinity', 'infinity' FROM seeds s
WHERE s.main AND EXISTS (
    SELECT FROM covered_scopes o JOIN contracts c ON c.id = o.contract_id
    WHERE o.key = ANY(s.covering_keys) AND c.state = 'signed' OFFSET 0)
UNION ALL
-- An address with a port, parameters, a query or an escape may be blocked through an alias.
SELECT 'maybe-blocked', s.resource_id, '-infinity', 'infinity' FROM seeds s
WHERE s.main AND (EXISTS (SELECT FROM takedowns t WHERE t.key = ANY(s.covering_keys))
    OR s.key ~ '[:;?%]' AND EXISTS (
        SELECT FROM takedowns t WHERE t.key >= host_start(s.key) AND t.key < host_start(s.key) || '@'))
UNION ALL
SELECT l.state, s.resource_id, '-infinity', 'infinity' FROM seeds s JOIN liveness l ON l.seed_id = s.id
WHERE s.main AND l.state IN ('moved', 'gone');

-- A copy of that view. A trigger on each table that the view reads puts the resources in question
-- on the list "changed". Readers ask the view about those, until a worker has copied them anew.
CREATE TABLE shortlists (
    list        text COLLATE "C" NOT NULL DEFAULT 'changed',
    resource_id bigint NOT NULL,
    first_day   date,
    last_day    date
) WITH (autovacuum_vacuum_scale_factor = 0.01);
INSERT INTO shortlists (resource_id) SELECT id FROM resources ORDER BY id;
CREATE INDEX ON shortlists (list, resource_id) INCLUDE (first_day, last_day);
CREATE INDEX shortlists_maybe_public ON shortlists (resource_id) WHERE list IN ('changed', 'maybe-public');

-- A page of a list as it is today. A null limit is none.
-- +goose StatementBegin
CREATE FUNCTION shortlisted(which text, today date, after bigint, most bigint) RETURNS SETOF bigint
STABLE LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY (
        SELECT s.resource_id FROM shortlists s
        WHERE s.list = which AND s.resource_id > after AND today BETWEEN s.first_day AND s.last_day
          AND NOT EXISTS (
            SELECT FROM shortlists c WHERE c.list = 'changed' AND c.resource_id = s.resource_id OFFSET 0)
        ORDER BY 1 LIMIT most
    ) UNION ALL (
        SELECT DISTINCT ON (1) c.resource_id FROM shortlists c
        WHERE c.list = 'changed' AND c.resource_id > after AND EXISTS (
            SELECT FROM current_shortlists l
            WHERE l.list = which AND l.resource_id = c.resource_id AND today BETWEEN l.first_day AND l.last_day
            OFFSET 0)
        ORDER BY 1 LIMIT most
    ) ORDER BY 1 LIMIT most;
END
$$;
-- +goose StatementEnd

-- A new resource is noted through its seeds.
CALL watch('shortlist_resources', 'resources', 'id, selection', $$
    INSERT INTO shortlists (resource_id) SELECT DISTINCT id FROM changes WHERE TG_OP <> 'INSERT'$$);
CALL watch('shortlist_seeds', 'seeds', 'resource_id, key, main, ends_on', $$
    INSERT INTO shortlists (resource_id) SELECT resource_id FROM changes$$);
CALL watch('shortlist_liveness', 'liveness', 'seed_id, state', $$
    INSERT INTO shortlists (resource_id)
    SELECT resource_id FROM seeds WHERE id = ANY(ARRAY(SELECT seed_id FROM changes WHERE state IN ('moved', 'gone')))$$);
CALL watch('shortlist_records', 'records', 'resource_id', $$
    INSERT INTO shortlists (resource_id) SELECT resource_id FROM changes WHERE resource_id IS NOT NULL$$);
CALL watch('shortlist_results', 'results', 'id, resource_id, stop', $$
    INSERT INTO shortlists (resource_id) SELECT DISTINCT c.resource_id FROM changes c
    WHERE c.resource_id IS NOT NULL AND (NOT EXISTS (
        SELECT FROM results x WHERE x.resource_id = c.resource_id AND x.stop NOT IN ('', 'no-contract')
          AND x.id NOT IN (SELECT id FROM changes) OFFSET 0
    ) OR c.stop <> '' AND EXISTS (
        SELECT FROM shortlists l WHERE l.list = 'untried' AND l.resource_id = c.resource_id OFFSET 0))$$);

-- The rest find their resources by address, and miss a seed that another transaction is adding.
-- So until they commit, they keep the worker from taking that seed's resource off "changed".
CREATE FUNCTION hold_shortlists() RETURNS boolean LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock_shared(hashtext('shortlists')) IS NOT NULL
$$;
CALL watch('shortlist_scopes', 'contract_scopes', 'contract_id, excluded, key', $$
    INSERT INTO shortlists (resource_id)
    SELECT resources_under(key, '{}') FROM changes WHERE (SELECT hold_shortlists())$$);
CALL watch('shortlist_holdings', 'holdings', 'publisher_id, key', $$
    INSERT INTO shortlists (resource_id)
    SELECT resources_under(key, '{}') FROM changes WHERE (SELECT hold_shortlists())$$);
CALL watch('shortlist_contracts', 'contracts', 'id, publisher_id, state, ends_on, replaced_on, blanket, held_keys', $$
    INSERT INTO shortlists (resource_id)
    SELECT resources_under(unnest(
        ARRAY(SELECT s.key FROM contract_scopes s WHERE s.contract_id = c.id)
        || ARRAY(SELECT h.key FROM holdings h WHERE c.blanket AND h.publisher_id = c.publisher_id)), '{}')
    FROM changes c WHERE (SELECT hold_shortlists())$$);
CALL watch('shortlist_takedowns', 'takedowns', 'key', $$
    INSERT INTO shortlists (resource_id)
    SELECT unnest(ARRAY(
        SELECT s.resource_id FROM seeds s
        WHERE s.key >= host_start(c.key) AND s.key < host_start(c.key) || '@'
          AND (c.key = ANY(s.covering_keys) OR s.key ~ '[:;?%]')))
    FROM changes c WHERE (SELECT hold_shortlists())$$);
