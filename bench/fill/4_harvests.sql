-- Three harvests go by frequency, one takes a list of domains, and twenty take collections.
INSERT INTO harvests (name, kind, all_accepted, scope, settings, frequency, every, starts_on, next_at)
SELECT f, 'selective', false, '', '{}', f, f, current_date - 1, now() + interval '1 year'
FROM unnest(ARRAY['monthly', 'half-yearly', 'yearly']) f;
INSERT INTO harvests (name, kind, all_accepted, scope, settings, preset_id, listed)
VALUES ('domains', 'domain', false, '', '{}', 3, 320000);
INSERT INTO harvests (name, kind, all_accepted, scope, settings, preset_id, collection_id)
SELECT 'collection ' || n, 'thematic', false, '', '{}', 2, n FROM generate_series(1, 20) n;

CREATE VIEW bench_taken AS
SELECT CASE WHEN n <= 3000 THEN 1 WHEN n <= 60000 THEN 2 ELSE 3 END AS harvest_id, id, url, scope, key, site
FROM bench_sites WHERE n <= 400000;
INSERT INTO resource_schedules (resource_id, frequency, added_at)
SELECT t.id, h.frequency, now() FROM bench_taken t JOIN harvests h ON h.id = t.harvest_id ORDER BY t.id;
INSERT INTO harvest_seeds (harvest_id, position, url, scope, key, site)
SELECT 4, n, 'http://domain' || n || '.example/', 'domain', 'example,domain' || n || ')/', 'domain' || n || '.example'
FROM generate_series(1, 320000) n;

INSERT INTO runs (harvest_id, number, state, settings, checksum, started_at, finished_at, priority)
SELECT h.id, k, 'finished', p.policy, repeat('0', 64), at, at + interval '1 day', 2 + (h.id = 4)::integer
FROM harvests h JOIN presets p ON p.id = h.preset_id,
    generate_series(1, (ARRAY[36, 4, 1, 1])[h.id]) k,
    LATERAL (SELECT now() - interval '2 days' - ((ARRAY[36, 4, 1, 1])[h.id] - k) * interval '1 month' AS at) t
ORDER BY at, h.id;

INSERT INTO results (run_id, job, resource_id, url, scope, key, site, documents, bytes, live_stop, kept)
SELECT run_id, 1 + (row_number() OVER (PARTITION BY run_id) - 1) / 200, id, url, scope, key, site,
    20, 900000, stop, jsonb_build_object(
        'seed', url, 'documents', 20, 'bytes', 900000, 'stop', stop, 'statuses', '{"200": 20}'::jsonb,
        'captured_at', started_at)
FROM (
    SELECT r.id AS run_id, r.started_at, t.*, CASE roll(hashtext(t.key) + r.id, 1, 50)
        WHEN 0 THEN 'unreachable' WHEN 1 THEN 'document-limit' ELSE 'finished' END AS stop
    FROM runs r JOIN (
        SELECT * FROM bench_taken
        UNION ALL SELECT harvest_id, NULL, url, scope, key, site FROM harvest_seeds
    ) t ON t.harvest_id = r.harvest_id
    ORDER BY r.id, t.id
) x;
ANALYZE results;

INSERT INTO crawl_jobs (run_id, number, done, sites, seeds, seeds_done, documents, bytes)
SELECT run_id, job, true, array_agg(site), count(*), count(*), sum(documents), sum(bytes)
FROM results GROUP BY run_id, job ORDER BY run_id, job;

-- People have looked at a tenth of the results of resources.
INSERT INTO assessments (
    result_id, run_id, resource_id, site, first_at, last_at, facts, findings, kinds, severity, automatic,
    own, looked_at, open, assignee_id, to_replay)
SELECT x.id, x.run_id, x.resource_id, x.site, r.started_at, r.finished_at, '{"documents": 20, "bytes": 900000}',
    CASE WHEN f.kind IS NULL THEN '[]' ELSE jsonb_build_array(jsonb_build_object('kind', f.kind)) END,
    array_remove(ARRAY[f.kind], NULL), coalesce(f.severity, 0), coalesce(f.verdict, 'pass'),
    CASE WHEN looked THEN coalesce(nullif(f.verdict, 'review'), 'pass') ELSE '' END,
    CASE WHEN looked THEN r.finished_at END,
    r.harvest_id < 4 AND r.number = (ARRAY[36, 4, 1])[r.harvest_id], 2 + x.resource_id % 5, false
FROM results x JOIN runs r ON r.id = x.run_id
LEFT JOIN (VALUES ('unreachable', 'unreachable', 29, 'fail'), ('document-limit', 'limit', 8, 'review'))
    AS f (stop, kind, severity, verdict) ON f.stop = x.stop,
LATERAL (SELECT x.resource_id IS NOT NULL AND roll(x.id, 2, 10) = 0 AS looked) l;

INSERT INTO checks (result_id, verdict, comment, user_id, at, automatic, findings)
SELECT result_id, automatic, '', NULL, last_at, true, findings FROM assessments
UNION ALL
SELECT result_id, own, '', assignee_id, looked_at, false, '[]' FROM assessments WHERE own <> '';

INSERT INTO problems (resource_id, kind, note, owner_id, state, opened_at)
SELECT id, 'limit', description, 11, CASE WHEN n % 1000 = 0 THEN 'open' ELSE 'solved' END, at
FROM bench_sites WHERE n % 100 = 0;

INSERT INTO profiles (name, engine, sites, check_url, check_text)
VALUES ('Sample', 'browser', '{club.example}', 'https://club.example/', 'Sign out');
INSERT INTO behaviours (name, kind, url, scope, site, seconds, steps, script)
VALUES ('Sample', 'steps', 'https://club.example/', 'host', 'club.example', 10, '[]', '');
