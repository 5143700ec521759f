-- name: InsertNomination :exec
INSERT INTO nominations (token_hash, url, title, reason, proposer, name, email, lang, at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: NominationsByID :many
SELECT sqlc.embed(n), coalesce(r.selection, '')::text AS selection,
    coalesce(r.title, '')::text AS resource_title
FROM nominations n LEFT JOIN resources r ON r.id = n.resource_id
WHERE n.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], n.id);

-- name: NominationByToken :one
SELECT id FROM nominations WHERE token_hash = $1;

-- name: NominationsOf :many
SELECT id FROM nominations WHERE resource_id = @resource_id::bigint ORDER BY id;

-- name: ListNominations :many
-- Those that wait come as the rating queue does: publishers first, then the oldest.
WITH placed AS NOT MATERIALIZED (
    SELECT n.id, n.state, @state::text = 'waiting' AND n.proposer <> 'publisher' AS later,
        CASE WHEN @state = 'waiting' THEN n.id ELSE -n.id END AS place
    FROM nominations n
)
SELECT p.id, (SELECT count(*) FROM nominations c WHERE c.state = @state) AS total FROM placed p
WHERE p.state = @state
  AND (@after::bigint = 0 OR (p.later, p.place) > (SELECT a.later, a.place FROM placed a WHERE a.id = @after))
ORDER BY p.later, p.place
LIMIT @max_rows;

-- name: LockNomination :exec
SELECT FROM nominations WHERE id = $1 FOR UPDATE;

-- name: SettleNomination :exec
UPDATE nominations SET state = @state, resource_id = @resource_id, answer = @answer WHERE id = @id;

-- name: NoteLetter :exec
UPDATE nominations SET letter_id = @letter_id::bigint WHERE id = @id;

-- name: DeleteNomination :exec
DELETE FROM nominations WHERE id = $1;

-- name: NominationsFrom :many
SELECT id FROM nominations WHERE lower(email) = ANY(@emails::text[]) ORDER BY id;

-- name: ForgetNominator :exec
UPDATE nominations SET name = '', email = '', reason = '' WHERE id = $1;
