-- name: Totals :one
SELECT count(*) AS files,
       coalesce(sum(size), 0)::bigint AS bytes,
       coalesce(sum(captures), 0)::bigint AS captures
FROM archive_files
WHERE kind = 'archive';

-- name: Holding :one
SELECT coalesce(sum(size) FILTER (WHERE path <> ''), 0)::bigint AS bytes_in_place,
       count(*) FILTER (WHERE problems > 0) AS damaged,
       count(*) FILTER (WHERE NOT copied) AS uncopied,
       count(*) FILTER (WHERE stale) AS stale
FROM archive_files;

-- name: Shares :many
SELECT year, media_type, sum(captures)::bigint AS captures, sum(bytes)::bigint AS bytes,
       sum(revisits)::bigint AS revisits, sum(saved)::bigint AS saved
FROM file_figures
GROUP BY year, media_type
ORDER BY year, media_type;

-- name: GrowthByMonth :many
SELECT date_trunc('month', added_at AT TIME ZONE 'UTC')::date AS month, count(*) AS files, sum(size)::bigint AS bytes
FROM archive_files
WHERE kind = 'archive'
GROUP BY 1
ORDER BY 1;

-- name: RecentGrowth :one
-- Old captures that were brought in once say nothing of the days to come.
SELECT coalesce(sum(f.size), 0)::bigint AS bytes,
       coalesce((SELECT min(added_at) FROM archive_files), @since)::timestamptz AS first_added_at
FROM archive_files f
WHERE f.added_at > @since AND f.path = '' AND (f.kind = 'log' OR EXISTS (
    SELECT FROM file_figures g WHERE g.file_id = f.id AND g.year >= extract(year FROM @since::timestamptz)
));
