-- name: PresetsByID :many
SELECT * FROM presets WHERE @id::bigint IN (0, id) ORDER BY id;

-- name: InsertPreset :one
INSERT INTO presets (name, policy) VALUES ($1, $2) RETURNING id;

-- name: UpdatePreset :execrows
UPDATE presets SET name = @name, policy = @policy, version = version + 1 WHERE id = @id AND version = @version;

-- name: DeletePreset :execrows
DELETE FROM presets WHERE id = $1 AND usual_for IS NULL;

-- name: Settings :one
SELECT sqlc.embed(s), l.staff_url FROM harvest_settings s, library_settings l;

-- name: UpdateSettings :execrows
UPDATE harvest_settings
SET contact = @contact, emails = @emails, lang = @lang, webhook_url = @webhook_url, version = version + 1,
    webhook_secret = @webhook_secret
WHERE version = @version;

-- name: UpdateLists :execrows
UPDATE harvest_settings SET traps = @traps, opt_outs = @opt_outs, version = version + 1 WHERE version = @version;

-- name: NoteLowDisk :one
INSERT INTO low_disks (worker, folder, free, since, seen_at) VALUES (@worker, @folder, @free, @now, @now)
ON CONFLICT (worker) DO UPDATE SET folder = excluded.folder, free = excluded.free, seen_at = excluded.seen_at
RETURNING (xmax = 0)::boolean AS is_new;

-- name: ClearLowDisk :execrows
DELETE FROM low_disks WHERE worker = $1;

-- name: LowDisks :many
SELECT worker, folder, free FROM low_disks WHERE seen_at > @seen_after ORDER BY worker;
