-- name: Settings :one
SELECT details, (logo IS NOT NULL)::boolean AS has_logo, portal_url, replay_url, version FROM library_settings;

-- name: UpdateSettings :execrows
UPDATE library_settings SET details = @details, version = version + 1 WHERE version = @version;

-- name: NoteAddresses :exec
UPDATE library_settings SET staff_url = @staff_url, portal_url = @portal_url, replay_url = @replay_url;

-- name: Logo :one
SELECT logo, logo_type FROM library_settings WHERE logo IS NOT NULL;

-- name: SetLogo :exec
UPDATE library_settings SET logo = @logo, logo_type = @logo_type, version = version + 1;

-- name: InsertNews :one
INSERT INTO news (day, title_cs, title_en, text_cs, text_en, changed_at) VALUES ($1, $2, $3, $4, $5, $6)
RETURNING id;

-- name: UpdateNews :execrows
UPDATE news
SET day = $3, title_cs = $4, title_en = $5, text_cs = $6, text_en = $7, changed_at = $8, version = version + 1
WHERE id = $1 AND version = $2;

-- name: DeleteNews :execrows
DELETE FROM news WHERE id = $1;

-- name: NewsByID :many
SELECT * FROM news WHERE id = ANY(@ids::bigint[]) ORDER BY day DESC, id DESC;

-- name: ListNews :many
WITH matching AS NOT MATERIALIZED (
    SELECT n.id, n.day FROM news n WHERE @coming::boolean OR n.day <= @today::date
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR (m.day, m.id) < (SELECT a.day, a.id FROM news a WHERE a.id = @after)
ORDER BY m.day DESC, m.id DESC
LIMIT @max_rows;
