-- name: InsertHarvest :one
INSERT INTO harvests (
    name, kind, all_accepted, scope, settings, preset_id, frequency, view_id, collection_id, urgent, steps,
    notify, every, starts_on, ends_on, minute, next_at
) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
RETURNING id;

-- name: UpdateHarvest :exec
UPDATE harvests
SET name = $2, all_accepted = $3, scope = $4, settings = $5, preset_id = $6, frequency = $7, view_id = $8,
    collection_id = $9, urgent = $10, steps = $11, notify = $12, every = $13, starts_on = $14, ends_on = $15,
    minute = $16, next_at = $17, version = version + 1
WHERE id = $1;

-- name: SetNextAt :exec
UPDATE harvests SET next_at = @next_at WHERE id = @id;

-- name: LockHarvest :one
SELECT id FROM harvests WHERE id = $1 FOR NO KEY UPDATE;

-- name: HarvestNamed :one
SELECT id FROM harvests WHERE lower(name) = lower(sqlc.arg(name)::text COLLATE czech);

-- name: DeleteChosen :exec
DELETE FROM harvest_resources WHERE harvest_id = $1;

-- name: InsertChosen :exec
INSERT INTO harvest_resources (harvest_id, resource_id)
SELECT @harvest_id, unnest(@resource_ids::bigint[]);

-- name: CopyListedSeeds :copyfrom
INSERT INTO harvest_seeds (harvest_id, position, url, scope, key, site)
VALUES ($1, $2, $3, $4, $5, $6);

-- name: DeleteListedSeeds :exec
DELETE FROM harvest_seeds WHERE harvest_id = $1;

-- name: CountListedSeeds :one
UPDATE harvests h
SET listed = (SELECT count(DISTINCT (s.url, s.scope)) FROM harvest_seeds s WHERE s.harvest_id = h.id)
WHERE h.id = $1
RETURNING h.listed;

-- name: HarvestsByID :many
SELECT sqlc.embed(h), p.name AS preset, p.policy, coalesce(v.name, '')::text AS view_name,
    ARRAY(
        SELECT c.resource_id FROM harvest_resources c WHERE c.harvest_id = h.id ORDER BY 1
    )::bigint[] AS chosen,
    coalesce((
        SELECT max(r.id) FROM runs r WHERE r.harvest_id = h.id AND r.purpose NOT IN ('patch', 'mend')
    ), 0)::bigint AS last_run_id
FROM harvests h
JOIN presets p ON p.id = h.preset_id
LEFT JOIN saved_views v ON v.id = h.view_id
WHERE h.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], h.id);

-- name: ListHarvests :many
SELECT h.id, (SELECT count(*) FROM harvests WHERE NOT put_away) AS total FROM harvests h
WHERE NOT h.put_away AND (@after::bigint = 0 OR h.name > (SELECT a.name FROM harvests a WHERE a.id = @after))
ORDER BY h.name
LIMIT @max_rows;

-- name: HarvestsOfResources :many
SELECT id FROM harvests WHERE kind <> 'domain' AND NOT put_away ORDER BY name;

-- name: ScheduledHarvests :many
SELECT id FROM harvests WHERE every <> '' AND NOT put_away ORDER BY name;

-- name: DueHarvests :many
SELECT h.id FROM harvests h
WHERE NOT EXISTS (
    SELECT FROM runs r WHERE r.harvest_id = h.id AND r.finished_at IS NULL AND r.purpose NOT IN ('patch', 'mend')
  )
  AND (h.next_at <= @now::timestamptz AND NOT h.put_away
    OR EXISTS (SELECT FROM runs r WHERE r.harvest_id = h.id AND r.continues))
ORDER BY h.urgent DESC, h.next_at;

-- name: ViewByID :one
SELECT v.query, v.user_id, v.shared FROM saved_views v WHERE v.id = $1;

-- name: NamedResources :many
-- Those that harvests name one by one. An only_id other than 0 leaves out the others.
SELECT c.harvest_id, c.resource_id FROM harvest_resources c
WHERE c.harvest_id = ANY(@ids::bigint[]) AND (@only_id::bigint = 0 OR c.resource_id = @only_id)
UNION ALL
SELECT l.harvest_id, s.resource_id FROM harvest_seeds l JOIN seeds s ON s.key = l.key
WHERE l.harvest_id = ANY(@ids::bigint[]) AND (@only_id::bigint = 0 OR s.resource_id = @only_id);

-- name: MergeResources :exec
WITH harvested AS (
    UPDATE results x SET resource_id = @into_id::bigint WHERE x.resource_id = @from_id::bigint
), scheduled AS (
    DELETE FROM resource_schedules f WHERE f.resource_id = @from_id RETURNING f.frequency, f.starts_on, f.ends_on, f.added_at
), rescheduled AS (
    INSERT INTO resource_schedules (resource_id, frequency, starts_on, ends_on, added_at)
    SELECT @into_id, s.frequency, s.starts_on, s.ends_on, s.added_at FROM scheduled s
    ON CONFLICT DO NOTHING
), chosen AS (
    DELETE FROM harvest_resources c WHERE c.resource_id = @from_id RETURNING c.harvest_id
), changed AS (
    UPDATE harvests h SET version = h.version + 1 WHERE h.id IN (SELECT harvest_id FROM chosen)
)
INSERT INTO harvest_resources (harvest_id, resource_id)
SELECT chosen.harvest_id, @into_id FROM chosen
ON CONFLICT DO NOTHING;

-- name: SchedulesOf :many
SELECT * FROM resource_schedules WHERE resource_id = $1 ORDER BY id;

-- name: DeleteSchedule :execrows
DELETE FROM resource_schedules WHERE id = @id AND resource_id = @resource_id;

-- name: InsertSchedule :execrows
INSERT INTO resource_schedules (resource_id, frequency, starts_on, ends_on, added_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT DO NOTHING;

-- name: LockFrequencies :exec
SELECT pg_advisory_xact_lock(hashtext('frequencies'));

-- name: FrequencyIsHarvested :one
SELECT EXISTS (SELECT FROM harvests WHERE frequency = $1 AND NOT put_away);

-- name: DistinctSchedules :many
-- A period is two dates around a slash, of which either may be missing.
SELECT key AS frequency, label AS period FROM tallies WHERE name = 'schedule' GROUP BY key, label HAVING sum(n) > 0;
