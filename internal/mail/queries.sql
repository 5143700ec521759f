-- name: AddLetter :one
INSERT INTO mail (
    to_name, to_email, to_key, reply_name, reply_email, subject, body, queued_at, next_try_at
) VALUES (@to_name, @to_email, @to_key, @reply_name, @reply_email, @subject, @body, @now, @now)
RETURNING id;

-- name: AddAttachment :exec
INSERT INTO mail_attachments (mail_id, name, media_type, content)
VALUES (@mail_id, @name, @media_type, coalesce(@content::bytea, ''));

-- name: Letters :many
SELECT m.*,
    array(SELECT a.name FROM mail_attachments a WHERE a.mail_id = m.id ORDER BY a.id)::text[]
        AS attachment_names
FROM mail m
WHERE m.id = ANY(@ids::bigint[])
ORDER BY array_position(@ids::bigint[], m.id);

-- name: Attachments :many
SELECT name, media_type, content FROM mail_attachments WHERE mail_id = $1 ORDER BY id;

-- name: LettersTo :many
SELECT id FROM mail WHERE to_key = $1 AND NOT erased ORDER BY id;

-- name: ListLetters :many
SELECT m.id, (
    SELECT sum(t.n) FROM tallies t WHERE t.name = 'letter' AND @state::text IN ('', t.key)
)::bigint AS total
FROM mail m
WHERE (@state::text = '' OR m.state = @state) AND (@after::bigint = 0 OR m.id < @after)
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: ClaimDue :one
-- NO KEY lets a desk refer to the letter while it is being sent.
SELECT * FROM mail WHERE next_try_at <= @now::timestamptz
ORDER BY next_try_at, id
LIMIT 1
FOR NO KEY UPDATE SKIP LOCKED;

-- name: RecordAttempt :exec
UPDATE mail
SET attempts = attempts + 1, state = $2, trouble = $3, next_try_at = $4, sent_at = $5
WHERE id = $1;

-- name: LockLetter :one
SELECT state FROM mail WHERE id = $1 FOR NO KEY UPDATE;

-- name: MakeDue :exec
UPDATE mail
SET state = CASE WHEN attempts = 0 THEN 'waiting' ELSE 'retrying' END,
    next_try_at = @now::timestamptz
WHERE id = @id;

-- name: CancelLetters :exec
UPDATE mail SET state = 'cancelled', next_try_at = NULL
WHERE id = ANY(@ids::bigint[]) AND state IN ('waiting', 'retrying', 'failed');

-- name: EraseLetters :exec
WITH blanked AS (
    UPDATE mail
    SET erased = true, to_name = '', to_email = '', to_key = '', subject = '', body = '',
        trouble = '', next_try_at = NULL,
        state = CASE WHEN state = 'sent' THEN 'sent' ELSE 'cancelled' END
    WHERE to_key = $1 AND NOT erased
    RETURNING id
)
DELETE FROM mail_attachments WHERE mail_id IN (SELECT id FROM blanked);
