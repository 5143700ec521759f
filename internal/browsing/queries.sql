-- name: ProfilesByID :many
SELECT p.id, p.name, p.engine, p.sites, p.check_url, p.check_text, p.saved_at, p.checked_at, p.state, p.detail,
    p.version, coalesce(u.name, '')::text AS keeper, coalesce(u.email, '')::text AS keeper_email
FROM profiles p LEFT JOIN users u ON u.id = p.saved_by
WHERE @id::bigint IN (0, p.id)
ORDER BY p.name;

-- name: InsertProfile :one
INSERT INTO profiles (name, engine, sites, check_url, check_text) VALUES ($1, $2, $3, $4, $5) RETURNING id;

-- name: UpdateProfile :execrows
-- Its state was given for other sites, if they change.
UPDATE profiles
SET name = @name, check_url = @check_url, check_text = @check_text, version = version + 1, sites = @sites,
    sealed = CASE WHEN sites @> @sites THEN sealed END, saved_at = CASE WHEN sites @> @sites THEN saved_at END,
    state = CASE WHEN sites @> @sites THEN state ELSE 'empty' END, checked_at = NULL
WHERE id = @id AND version = @version;

-- name: DeleteProfile :execrows
DELETE FROM profiles WHERE id = $1;

-- name: SealedProfile :one
SELECT sealed FROM profiles WHERE id = $1;

-- name: StoreProfile :execrows
UPDATE profiles
SET sealed = @sealed, saved_at = @now::timestamptz, saved_by = @saved_by, checked_at = @now::timestamptz, state = 'good', detail = ''
WHERE id = @id AND version = @version;

-- name: NoteCheck :one
-- A check counts only for the state that it has tried.
UPDATE profiles p
SET checked_at = @now::timestamptz, state = @state, detail = @detail, sealed = @sealed
FROM (SELECT o.id, o.state FROM profiles o WHERE o.id = @id FOR UPDATE) old
WHERE p.id = old.id AND p.sealed = @tried
RETURNING old.state;

-- name: ProfilesToCheck :many
SELECT id FROM profiles
WHERE sealed IS NOT NULL
  AND (checked_at IS NULL OR checked_at <= CASE state WHEN 'good' THEN @good::timestamptz ELSE @bad::timestamptz END)
ORDER BY checked_at NULLS FIRST;

-- name: BehavioursByID :many
SELECT * FROM behaviours WHERE @id::bigint IN (0, id) ORDER BY name;

-- name: BehavioursOfSites :many
SELECT * FROM behaviours WHERE site = ANY(@sites::text[]) ORDER BY name;

-- name: InsertBehaviour :one
INSERT INTO behaviours (name, kind, url, scope, site, seconds, steps, script)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id;

-- name: UpdateBehaviour :execrows
UPDATE behaviours
SET name = @name, url = @url, scope = @scope, site = @site, seconds = @seconds, steps = @steps, script = @script,
    version = version + 1
WHERE id = @id AND version = @version;

-- name: DeleteBehaviour :execrows
DELETE FROM behaviours WHERE id = $1;
