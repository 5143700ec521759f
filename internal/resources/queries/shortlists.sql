-- name: ListShortlisted :many
SELECT page.id::bigint AS id,
    (SELECT count(*) FROM shortlisted(@list::text, @today::date, 0, count_limit('resources'))) AS total
FROM shortlisted(@list::text, @today::date, @after::bigint, @max_rows::bigint) AS page (id);

-- name: ClaimShortlists :one
-- The settings keep the next statement to look-ups, however small the tables were.
SELECT (pg_try_advisory_xact_lock(hashtext('shortlists'))
    AND set_config('enable_seqscan', 'off', true) = 'off')::boolean;

-- name: CopyToShortlists :one
-- One statement, so that a change which it does not see keeps its row.
WITH batch AS (
    SELECT DISTINCT c.resource_id FROM shortlists c WHERE c.list = 'changed' AND c.resource_id > @after
    ORDER BY 1 LIMIT 2000
), cleared AS (
    DELETE FROM shortlists s
    WHERE s.resource_id = ANY(ARRAY(SELECT resource_id FROM batch)) AND s.list IN (
        'changed', 'to-contract', 'to-sign', 'to-catalogue', 'to-harvest', 'untried',
        'maybe-public', 'maybe-blocked', 'moved', 'gone')
), copied AS (
    INSERT INTO shortlists (list, resource_id, first_day, last_day)
    SELECT l.list, l.resource_id, l.first_day, l.last_day FROM batch b, LATERAL (
        SELECT * FROM current_shortlists c WHERE c.resource_id = b.resource_id OFFSET 0
    ) l
    WHERE l.first_day < 'infinity'
)
SELECT coalesce(max(resource_id), 0)::bigint AS last FROM batch;
