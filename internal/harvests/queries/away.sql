-- name: SetPutAway :exec
UPDATE harvests SET put_away = @put_away, next_at = @next_at, version = version + 1 WHERE id = @id;

-- name: ListPutAway :many
SELECT h.id, (SELECT count(*) FROM harvests WHERE put_away) AS total FROM harvests h
WHERE h.put_away AND (@after::bigint = 0 OR h.name > (SELECT a.name FROM harvests a WHERE a.id = @after))
ORDER BY h.name
LIMIT @max_rows;

-- name: FrequencyNeedsHarvest :one
-- Whether resources are scheduled at its frequency, and no other harvest would take them.
SELECT EXISTS (
    SELECT FROM harvests h JOIN resource_schedules f ON f.frequency = h.frequency
    WHERE h.id = @id AND coalesce(f.ends_on >= @today::date, true)
      AND NOT EXISTS (SELECT FROM harvests o WHERE o.frequency = h.frequency AND o.id <> h.id AND NOT o.put_away)
);

-- name: DeleteHarvest :exec
DELETE FROM harvests WHERE id = $1;
