-- name: WantedSeeds :many
-- Since is when a resource was last asked to be harvested once.
WITH wanted AS (
    SELECT w.id, coalesce(max(w.since), 'epoch') AS since FROM (
        SELECT f.resource_id AS id, CASE WHEN f.frequency = 'once' THEN greatest(f.added_at, f.starts_on) END AS since
        FROM resource_schedules f
        WHERE f.frequency = @frequency::text AND daterange(f.starts_on, f.ends_on, '[]') @> @today::date
        UNION ALL
        SELECT a.id, NULL FROM resources a WHERE @all_accepted::boolean AND a.selection = 'accepted'
        UNION ALL
        SELECT unnest(@resource_ids::bigint[]), NULL
    ) w
    WHERE NOT @only_untried::boolean OR w.since IS NOT NULL OR EXISTS (
        SELECT FROM shortlists l WHERE l.list IN ('changed', 'untried') AND l.resource_id = w.id)
    GROUP BY w.id
)
SELECT s.url::text AS url, coalesce(nullif(@scope::text, ''), s.scope)::text AS scope, s.key, s.site, s.resource_id,
    w.since::timestamptz AS since
FROM wanted w
JOIN resources r ON r.id = w.id AND r.selection = 'accepted'
JOIN seeds s ON s.resource_id = w.id
WHERE daterange(s.starts_on, s.ends_on, '[]') @> @today::date AND (NOT @only_untried::boolean OR NOT EXISTS (
    SELECT FROM results y JOIN runs n ON n.id = y.run_id
    WHERE y.key = s.key AND y.stop <> 'no-contract' AND n.purpose <> 'patch' AND n.priority < 3
      AND n.started_at >= w.since OFFSET 0))
ORDER BY s.resource_id, s.id;

-- name: ListedSeeds :many
SELECT l.url::text AS url, l.scope::text AS scope, l.key, l.site, coalesce(s.resource_id, 0)::bigint AS resource_id
FROM harvest_seeds l LEFT JOIN seeds s ON s.key = l.key
WHERE l.harvest_id = $1
ORDER BY l.position;

-- name: SeedsOfRun :many
SELECT x.url::text AS url, x.scope::text AS scope, x.key, x.site, coalesce(x.resource_id, 0)::bigint AS resource_id
FROM results x
WHERE x.run_id = @run_id AND x.stop = ANY(@stops::text[]) AND x.alias_of = ''
ORDER BY x.id;

-- name: LastResults :many
-- For each key that has one, with its place in the list.
SELECT k.place::integer AS place, x.documents, x.stop, x.started_at
FROM unnest(@keys::text[]) WITH ORDINALITY AS k (key, place), LATERAL (
    SELECT y.documents, y.stop, r.started_at FROM results y JOIN runs r ON r.id = y.run_id
    WHERE y.key = k.key AND y.stop <> 'no-contract' AND r.purpose <> 'patch'
      AND (@domains_too::boolean OR r.priority < 3)
    ORDER BY y.id DESC LIMIT 1
) x;

-- name: InsertRun :one
INSERT INTO runs (
    harvest_id, number, state, settings, checksum, started_at, purpose, step, continues, priority, follows_id,
    exclusions
) VALUES (
    @harvest_id, 1 + (SELECT count(*) FROM runs r WHERE r.harvest_id = @harvest_id), 'running', @settings, '',
    @started_at, @purpose, @step, @continues, @priority, sqlc.narg(follows_id),
    coalesce((SELECT f.exclusions FROM runs f WHERE f.id = sqlc.narg(follows_id)), '{}')
)
RETURNING id;

-- name: InsertResults :exec
INSERT INTO results (run_id, job, resource_id, url, scope, key, site)
SELECT @run_id, s.job, nullif(s.resource_id, 0), s.url, s.scope, s.key, s.site
FROM (
    SELECT unnest(@jobs::integer[]) AS job, unnest(@resource_ids::bigint[]) AS resource_id,
        unnest(@urls::text[]) AS url, unnest(@scopes::text[]) AS scope,
        unnest(@keys::text[]) AS key, unnest(@sites::text[]) AS site
) s;

-- name: InsertJobs :many
INSERT INTO crawl_jobs (run_id, number, sites, seeds, expected)
SELECT x.run_id, x.job, array_agg(DISTINCT x.site), count(*), (@expected::bigint[])[x.job]
FROM results x WHERE x.run_id = @run_id
GROUP BY x.run_id, x.job
ORDER BY x.job
RETURNING run_id, number;

-- name: SealRun :exec
UPDATE runs r SET checksum = encode(sha256(convert_to(r.settings::text || (
    SELECT string_agg(E'\n' || x.scope || ' ' || x.url, '' ORDER BY x.url COLLATE "C", x.scope)
    FROM results x WHERE x.run_id = r.id
), 'UTF8')), 'hex')
WHERE r.id = $1;

-- name: EndSteps :exec
UPDATE runs SET continues = false WHERE id = $1;

-- name: MarkAliases :exec
-- A domain is an alias if it redirects to another, or if a shorter one has its server and its very home page.
UPDATE results x SET alias_of = a.original FROM (
    SELECT y.id, y.site, CASE WHEN y.stop = 'moved'
        THEN substring(y.kept ->> 'landing' FROM '://(?:www\.)?([^/]+)')
        ELSE first_value(y.site) OVER (
            PARTITION BY y.kept ->> 'digest', y.kept ->> 'address', y.stop ORDER BY length(y.site), y.site
        ) END AS original
    FROM results y JOIN runs r ON r.id = y.run_id AND r.priority = 3
    WHERE y.run_id = @run_id AND y.kept ? 'digest' AND y.stop IN ('moved', 'finished', 'document-limit', 'byte-limit')
) a
WHERE x.id = a.id AND a.original <> a.site;

-- name: CountTaken :one
-- Accepted resources that have a seed today. A harvest has one of these three sources.
SELECT count(*) FROM (
    SELECT FROM (
        SELECT f.resource_id AS id FROM resource_schedules f
        WHERE f.frequency = @frequency::text AND daterange(f.starts_on, f.ends_on, '[]') @> @today::date
        UNION ALL
        SELECT a.id FROM resources a WHERE @all_accepted::boolean AND a.selection = 'accepted'
        UNION ALL
        SELECT unnest(@viewed::bigint[])
    ) w
    WHERE EXISTS (
        SELECT FROM resources r JOIN seeds s ON s.resource_id = r.id
        WHERE r.id = w.id AND r.selection = 'accepted' AND daterange(s.starts_on, s.ends_on, '[]') @> @today::date
        OFFSET 0)
    LIMIT @max_rows::bigint
) few;
