-- name: MoveInRounds :exec
WITH rated AS (
    INSERT INTO ratings (resource_id, round, user_id, score, comment, at)
    SELECT v.resource_id, v.round, v.user_id, v.score, '', v.at
    FROM jsonb_to_recordset(@ratings::jsonb) AS v (
        resource_id bigint, round integer, user_id bigint, score integer, at timestamptz
    )
), decided AS (
    INSERT INTO decisions (resource_id, round, outcome, reason, postponed_until, actor, at)
    SELECT d.resource_id, d.round, d.outcome, d.reason, d.until, d.actor, d.at
    FROM jsonb_to_recordset(@decisions::jsonb) AS d (
        resource_id bigint, round integer, outcome text, reason text, until date, actor text, at timestamptz
    )
)
UPDATE resources r SET round = n.round
FROM jsonb_to_recordset(@rounds::jsonb) AS n (id bigint, round integer) WHERE r.id = n.id;

-- name: MoveInComments :exec
INSERT INTO comments (resource_id, user_id, text, at)
SELECT unnest(@resource_ids::bigint[]), unnest(@user_ids::bigint[]), unnest(@texts::text[]),
    unnest(@times::timestamptz[]);

-- name: MoveInNomination :one
INSERT INTO nominations (token_hash, url, title, reason, proposer, name, email, lang, at, state, resource_id)
VALUES ($1, $2, '', $3, $4, $5, $6, '', $7, $8, $9)
RETURNING id;
