-- name: MoveInSchedules :exec
INSERT INTO resource_schedules (resource_id, frequency, added_at)
SELECT unnest(@resource_ids::bigint[]), unnest(@frequencies::text[]), @added_at
ON CONFLICT DO NOTHING;
