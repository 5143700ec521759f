-- name: MoveOpenVotes :execrows
UPDATE ratings v SET resource_id = @into_id, round = @into_round
WHERE v.resource_id = @from_id AND v.round = @from_round AND NOT EXISTS (
    SELECT FROM ratings w WHERE w.resource_id = @into_id AND w.round = @into_round AND w.user_id = v.user_id
);

-- name: LastUsedRound :one
SELECT coalesce(greatest(
    (SELECT max(v.round) FROM ratings v WHERE v.resource_id = @id),
    (SELECT max(d.round) FROM decisions d WHERE d.resource_id = @id)
), 0)::integer;

-- name: MoveRounds :exec
-- Rounds wait below zero, so that no two ever have one number.
WITH rated AS (
    UPDATE ratings v SET resource_id = @into_id,
        round = -v.round - CASE WHEN v.resource_id = @into_id THEN @shift::integer ELSE 0 END
    WHERE v.resource_id IN (@from_id, @into_id)
)
UPDATE decisions d SET resource_id = @into_id,
    round = -d.round - CASE WHEN d.resource_id = @into_id THEN @shift::integer ELSE 0 END
WHERE d.resource_id IN (@from_id, @into_id);

-- name: SettleRounds :exec
WITH rated AS (UPDATE ratings v SET round = -v.round WHERE v.resource_id = @id)
UPDATE decisions d SET round = -d.round WHERE d.resource_id = @id;

-- name: MoveBelongings :exec
WITH seeded AS (
    UPDATE seeds s SET resource_id = @into_id::bigint, main = false WHERE s.resource_id = @from_id::bigint
), commented AS (
    UPDATE comments c SET resource_id = @into_id WHERE c.resource_id = @from_id
), nominated AS (
    UPDATE nominations n SET resource_id = @into_id WHERE n.resource_id = @from_id
), collected AS (
    DELETE FROM collection_members m WHERE m.resource_id = @from_id RETURNING m.collection_id
)
INSERT INTO collection_members (collection_id, resource_id)
SELECT collected.collection_id, @into_id::bigint FROM collected
ON CONFLICT DO NOTHING;

-- name: LockForMerge :exec
-- Also holds off new rows that would refer to either.
SELECT FROM resources WHERE id = ANY(@ids::bigint[]) ORDER BY id FOR UPDATE;

-- name: DeleteResource :exec
DELETE FROM resources WHERE id = $1;

-- name: ClaimMerges :exec
SELECT pg_advisory_xact_lock('resources'::regclass::bigint);

-- name: HoldMerges :exec
SELECT pg_advisory_xact_lock_shared('resources'::regclass::bigint);
