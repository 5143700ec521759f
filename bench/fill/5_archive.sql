-- Pages read the index alone, so the files need not exist.
INSERT INTO archive_files (name, kind, size, sha256, captures, added_at, copied)
SELECT 'run-' || run_id || '-' || number || '.warc.gz', 'archive', 90000000,
    encode(sha256((run_id || '-' || number)::bytea), 'hex'), 2000, now() - run_id * interval '20 days', true
FROM crawl_jobs ORDER BY run_id, number;
INSERT INTO run_files (run_id, file_id) SELECT split_part(name, '-', 2)::bigint, id FROM archive_files;
INSERT INTO file_figures (file_id, year, media_type, captures, bytes, revisits, saved)
SELECT id, extract(year FROM added_at), type, 400, 18000000, 100, 4000000 FROM archive_files,
    unnest(ARRAY['text/html', 'text/css', 'image/jpeg', 'text/javascript', 'application/pdf']) type;
INSERT INTO fixity_checks (rolling, actor, started_at, finished_at) VALUES (false, 'operator-11', now(), now());

-- 10 million: 100 for 40,000 sites, of which 10 are of the home page, and 20 for 300,000.
-- They are added in order, which is quicker.
INSERT INTO captures (
    captured_at, file_id, record_offset, record_length, status, self_redirect, url_key, url, media_type, digest)
SELECT timestamptz '2015-03-01' + k % 10 * interval '365 days', 1 + s.place / 70, s.place * 100 + k, 45000, 200, false,
    CASE WHEN k < 10 THEN s.key ELSE s.folder_key || k / 2 END,
    CASE WHEN k < 10 THEN s.url ELSE s.folder || k / 2 END,
    'text/html', 'sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ'
FROM (
    SELECT row_number() OVER (ORDER BY key) AS place, n, key, url,
        rtrim(key, '/') || '/articles/' AS folder_key, rtrim(url, '/') || '/articles/' AS folder
    FROM bench_sites WHERE n <= 340000
) s, generate_series(0, CASE WHEN s.n <= 40000 THEN 99 ELSE 19 END) k;

INSERT INTO text_tasks (file_id, scope_key, url, scope, done)
SELECT id, NULL, '', 'page', true FROM archive_files
UNION ALL
SELECT NULL, key, url, scope, true FROM contract_scopes WHERE NOT excluded;
