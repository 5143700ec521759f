-- The same dice for the same row: from 0 to sides - 1.
CREATE FUNCTION roll(n bigint, salt integer, sides integer) RETURNS integer IMMUTABLE LANGUAGE sql
RETURN (hashint8(n * 100 + salt) & 2147483647) % sides;

SELECT setval('resources_id_seq', max(id)) FROM resources;
INSERT INTO users (name, full_name, email, roles, password_hash)
SELECT role || '-' || n, '', '', ARRAY[role], '' FROM unnest(ARRAY[
    'administrator', 'curator', 'curator', 'curator', 'curator', 'curator', 'contract-officer',
    'contract-officer', 'cataloguer', 'cataloguer', 'operator', 'viewer'
]) WITH ORDINALITY AS u (role, n);

-- No live site is visited.
UPDATE selection_settings SET check_days = 0;

-- Each desk has worked through the accepted sites from the oldest on.
CREATE TABLE bench_sites AS
SELECT row_number() OVER (ORDER BY r.id) AS n, r.id, r.title, r.description, r.keywords, r.search,
    r.nominated_at AS at, r.curator_id, s.id AS seed_id, s.url, s.scope, s.key, s.site, s.scope_key
FROM resources r JOIN seeds s ON s.resource_id = r.id WHERE r.selection = 'accepted';
CREATE UNIQUE INDEX ON bench_sites (n);
ANALYZE bench_sites;

INSERT INTO ratings (resource_id, round, user_id, score, comment, at)
SELECT r.id, 1, 2 + (r.id + k) % 5, roll(r.id, k, 5) - 2, '', r.nominated_at
FROM resources r, generate_series(1, 2) k
WHERE r.selection = 'rating' AND k <= 1 + r.id % 2 OR r.id <= 300000;

INSERT INTO decisions (resource_id, round, outcome, reason, postponed_until, actor, at)
SELECT id, 1, selection, reason, postponed_until, 'curator-2', nominated_at FROM resources
WHERE id <= 300000;

INSERT INTO comments (resource_id, user_id, text, at)
SELECT id, curator_id, description, at FROM bench_sites WHERE n % 10 = 0;

INSERT INTO liveness (seed_id, state, answered, checked_at)
SELECT seed_id, CASE WHEN roll(n, 1, 100) = 0 THEN 'moved' WHEN roll(n, 1, 100) < 4 THEN 'gone' ELSE 'up' END,
    roll(n, 1, 100) >= 4 OR roll(n, 2, 50) > 0, now()
FROM bench_sites;

INSERT INTO nominations (token_hash, url, title, reason, proposer, name, email, lang, at, state, resource_id)
SELECT sha256(('nomination-' || n)::bytea), url, title, description, 'reader', '', '', 'cs', at,
    CASE WHEN n > 29700 THEN 'waiting' ELSE 'taken' END, CASE WHEN n <= 29700 THEN id END
FROM bench_sites WHERE n <= 30000;

INSERT INTO collections (parent_id, title_cs, title_en, description_cs, description_en, search)
SELECT CASE WHEN n > 150 THEN n - 150 END, title, '', description, '', search
FROM bench_sites WHERE n <= 200 ORDER BY n;

INSERT INTO collection_members (collection_id, resource_id)
SELECT 1 + roll(n, 3, 200), id FROM bench_sites WHERE n % 6 = 0;
INSERT INTO collection_members (collection_id, url, scope, key, covering_keys)
SELECT 1 + roll(b.n, 4, 200), rtrim(b.url, '/') || '/volby', 'page', rtrim(b.key, '/') || '/volby',
    (rtrim(b.key, '/') || '/volby') COLLATE "default" || s.covering_keys[2:]
FROM bench_sites b JOIN seeds s ON s.id = b.seed_id WHERE b.n % 48 = 1;

INSERT INTO saved_views (user_id, name, query, shared) VALUES (2, 'Moje', 'curator=%40me', true);
INSERT INTO news (day, title_cs, title_en, text_cs, text_en, changed_at)
SELECT current_date - n::integer, title, '', description, '', now() FROM bench_sites WHERE n <= 200;
