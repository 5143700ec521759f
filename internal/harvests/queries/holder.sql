-- name: HolderOfSites :many
SELECT o.run_id FROM crawl_jobs j
JOIN crawl_jobs o ON o.sites && j.sites AND o.run_id <> j.run_id
WHERE j.run_id = @run_id AND NOT j.done AND o.lease_until > @now::timestamptz
ORDER BY o.run_id
LIMIT 1;
