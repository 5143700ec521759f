-- name: InsertUser :one
INSERT INTO users (name, full_name, email, roles, password_hash)
VALUES (@name, @full_name, @email, @roles, @password_hash)
RETURNING *;

-- name: UpdateUser :one
UPDATE users
SET full_name = @full_name, email = @email, roles = @roles, disabled = @disabled,
    lapsed = @lapsed, version = version + 1
WHERE id = @id
RETURNING *;

-- name: SetPassword :exec
UPDATE users SET password_hash = @password_hash, issuer = '', subject = '' WHERE id = @id;

-- name: UserByID :one
SELECT * FROM users WHERE id = $1;

-- name: UserByName :one
SELECT * FROM users WHERE name = $1;

-- name: ListUsers :many
SELECT u.id, (SELECT count(*) FROM users) AS total FROM users u
WHERE @after::bigint = 0 OR u.name > (SELECT a.name FROM users a WHERE a.id = @after)
ORDER BY u.name
LIMIT @max_rows;

-- name: UsersByID :many
SELECT * FROM users WHERE id = ANY(@ids::bigint[]) ORDER BY array_position(@ids::bigint[], id);

-- name: LockUsers :exec
LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE;

-- name: HasAdministrator :one
SELECT EXISTS (
    SELECT FROM users
    WHERE 'administrator' = ANY(roles) AND NOT disabled AND (password_hash <> '' OR issuer <> '')
);

-- name: InsertSession :exec
INSERT INTO sessions (token_hash, user_id, expires_at) VALUES ($1, $2, $3);

-- name: UserBySession :one
SELECT users.* FROM sessions JOIN users ON users.id = sessions.user_id
WHERE token_hash = @token_hash AND expires_at > @now AND NOT disabled;

-- name: DeleteSession :exec
DELETE FROM sessions WHERE token_hash = $1;

-- name: DeleteSessionsOf :exec
DELETE FROM sessions WHERE user_id = $1;

-- name: InsertGrant :exec
INSERT INTO preview_grants (token_hash, session_hash, expires_at) VALUES ($1, $2, $3);

-- name: GrantHolds :one
SELECT EXISTS (
    SELECT FROM preview_grants g JOIN sessions s ON s.token_hash = g.session_hash
    WHERE g.token_hash = @token_hash AND g.expires_at > @now AND s.expires_at > @now
);

-- name: PutLink :exec
INSERT INTO one_time_links (token_hash, user_id, expires_at) VALUES ($1, $2, $3)
ON CONFLICT (user_id) DO UPDATE
SET token_hash = excluded.token_hash, expires_at = excluded.expires_at;

-- name: LinkByToken :one
SELECT user_id FROM one_time_links WHERE token_hash = @token_hash AND expires_at > @now;

-- name: DeleteLinksOf :exec
DELETE FROM one_time_links WHERE user_id IS NOT DISTINCT FROM sqlc.narg(user_id)::bigint;

-- name: CountAttempt :one
INSERT INTO sign_in_attempts AS a (key, attempts, expires_at) VALUES (@key, 1, @expires_at)
ON CONFLICT (key) DO UPDATE
SET attempts = CASE WHEN a.expires_at > @now THEN a.attempts + 1 ELSE 1 END,
    expires_at = CASE WHEN a.expires_at > @now THEN a.expires_at ELSE excluded.expires_at END
RETURNING attempts;

-- name: ForgiveAttempt :exec
UPDATE sign_in_attempts SET attempts = attempts - 1 WHERE key = ANY(@keys::text[]);

-- name: ClearAttempts :exec
DELETE FROM sign_in_attempts WHERE key = $1;

-- name: Sweep :exec
WITH s AS (DELETE FROM sessions WHERE sessions.expires_at <= @now),
     g AS (DELETE FROM preview_grants WHERE preview_grants.expires_at <= @now),
     l AS (DELETE FROM one_time_links WHERE one_time_links.expires_at <= @now)
DELETE FROM sign_in_attempts WHERE sign_in_attempts.expires_at <= @now;

-- name: InsertToken :one
INSERT INTO api_tokens (token_hash, user_id, name, created_at, expires_at)
VALUES ($1, $2, $3, $4, $5)
RETURNING *;

-- name: TokensOf :many
SELECT * FROM api_tokens WHERE user_id = $1 ORDER BY id DESC;

-- name: DeleteToken :one
DELETE FROM api_tokens WHERE id = @id AND user_id = @user_id RETURNING *;

-- name: DeleteTokensOf :many
DELETE FROM api_tokens WHERE user_id = $1 RETURNING *;

-- name: UserByToken :one
SELECT sqlc.embed(users), t.id AS token_id, t.used_at
FROM api_tokens t JOIN users ON users.id = t.user_id
WHERE t.token_hash = @token_hash AND NOT users.disabled
  AND (t.expires_at IS NULL OR t.expires_at > @now::timestamptz);

-- name: NoteTokenUse :exec
UPDATE api_tokens SET used_at = @now::timestamptz WHERE id = @id;

-- name: LockUser :one
SELECT * FROM users WHERE id = $1 FOR NO KEY UPDATE;

-- name: UserByIdentity :one
SELECT * FROM users WHERE issuer = @issuer AND subject = @subject AND issuer <> '';

-- name: SetIdentity :exec
UPDATE users SET issuer = @issuer, subject = @subject, password_hash = '' WHERE id = @id;
