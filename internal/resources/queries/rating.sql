-- name: UpdateSelection :exec
UPDATE resources
SET selection = @selection, reason = @reason, postponed_until = @postponed_until, round = @round
WHERE id = @id;

-- name: DueBack :many
SELECT id FROM resources WHERE selection = 'postponed' AND postponed_until <= @today::date;

-- name: PutRating :exec
INSERT INTO ratings (resource_id, round, user_id, score, comment, at)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (resource_id, round, user_id) DO UPDATE
SET score = excluded.score, comment = excluded.comment, at = excluded.at;

-- name: Ratings :many
SELECT v.*, coalesce(nullif(u.full_name, ''), u.name)::text AS curator
FROM ratings v JOIN users u ON u.id = v.user_id
WHERE resource_id = $1
ORDER BY at, user_id;

-- name: KeepDecision :exec
-- Copies the decision that stands into its round, unless it is there.
INSERT INTO decisions (resource_id, round, outcome, reason, postponed_until, actor, at)
SELECT r.id, r.round, r.selection, r.reason, r.postponed_until, @actor, @at FROM resources r
WHERE r.id = @id AND r.selection IN ('accepted', 'rejected', 'postponed')
ON CONFLICT DO NOTHING;

-- name: Decisions :many
SELECT * FROM decisions WHERE resource_id = $1;

-- name: Settings :one
SELECT no_below, yes_from, quorum, criteria_cs, criteria_en, check_days, check_tries, version
FROM selection_settings;

-- name: UpdateSettings :execrows
UPDATE selection_settings
SET no_below = $1, yes_from = $2, quorum = $3, criteria_cs = $4, criteria_en = $5,
    check_days = $6, check_tries = $7, version = version + 1
WHERE version = $8;
