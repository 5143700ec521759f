-- name: ArchiveFilesOfRun :many
SELECT f.file_id FROM run_files f JOIN archive_files a ON a.id = f.file_id
WHERE f.run_id = @run_id AND a.kind = 'archive'
ORDER BY f.file_id;

-- name: WorkByYear :many
SELECT w.year::integer AS year, count(*) FILTER (WHERE w.what = 'nomination') AS nominations,
    count(*) FILTER (WHERE w.what = 'contract') AS contracts, count(*) FILTER (WHERE w.what = 'run') AS runs
FROM (
    SELECT 'nomination' AS what, extract(year FROM nominated_at AT TIME ZONE 'UTC') AS year FROM resources
    UNION ALL
    SELECT 'contract', extract(year FROM signed_on) FROM contracts
    WHERE signed_on IS NOT NULL AND state IN ('signed', 'terminated')
    UNION ALL
    SELECT 'run', extract(year FROM started_at AT TIME ZONE 'UTC') FROM runs
) w
GROUP BY w.year;
