-- name: Settings :one
SELECT library_cs, library_en, reminder_days, link_days, version FROM contract_settings;

-- name: UpdateSettings :execrows
UPDATE contract_settings
SET library_cs = $1, library_en = $2, reminder_days = $3, link_days = $4, version = version + 1
WHERE version = $5;

-- name: TemplateOf :one
SELECT subject, body, version FROM templates WHERE kind = $1 AND lang = $2;

-- name: PutTemplate :execrows
INSERT INTO templates (kind, lang, subject, body, version) VALUES (@kind, @lang, @subject, @body, 1)
ON CONFLICT (kind, lang) DO UPDATE
SET subject = excluded.subject, body = excluded.body, version = templates.version + 1
WHERE templates.version = @version;

-- name: InsertRequest :one
INSERT INTO requests (contract_id, contact_id, officer_name, officer_email, lang, portal_url)
VALUES ($1, $2, $3, $4, $5, $6)
RETURNING id;

-- name: LatestRequest :one
SELECT sqlc.embed(r), l.sending, l.undelivered, first.sent_at
FROM requests r
JOIN latest_requests l ON l.id = r.id
JOIN events e ON e.request_id = r.id AND e.kind = 'request'
JOIN mail first ON first.id = e.letter_id
WHERE r.contract_id = $1 AND l.contract_id = $1;

-- name: ContractsAwaitingReminders :many
SELECT r.contract_id FROM requests r, contract_settings s
WHERE r.stop = '' AND r.reminders < cardinality(s.reminder_days)
ORDER BY r.id;

-- name: CountReminders :execrows
UPDATE requests SET reminders = @reminders WHERE id = @id AND stop = '';

-- name: StopRequests :many
-- Gives the letters of those that it stops.
WITH stopped AS (
    UPDATE requests r SET stop = @stop
    WHERE r.stop = '' AND r.contract_id IN (SELECT c.id FROM contracts c WHERE c.publisher_id = @publisher_id)
      AND @contract_id::bigint IN (0, r.contract_id)
      AND (@contact_id::bigint = 0 OR r.contact_id = @contact_id)
    RETURNING r.id
)
SELECT e.letter_id::bigint FROM events e JOIN stopped s ON s.id = e.request_id WHERE e.letter_id IS NOT NULL;

-- name: InsertLink :exec
INSERT INTO consent_links (token_hash, request_id, last_day) VALUES ($1, $2, $3);

-- name: RequestByLink :one
SELECT r.* FROM consent_links l JOIN requests r ON r.id = l.request_id
WHERE l.token_hash = @token_hash AND l.last_day >= @today::date;

-- name: DeleteLinks :exec
DELETE FROM consent_links l USING requests r
WHERE r.id = l.request_id AND (r.contract_id = @contract_id OR r.contact_id = @contact_id::bigint);

-- name: InsertConsent :exec
INSERT INTO consents (contract_id, contact_id, agreed, name, position, email, client, lang, text, at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: ConsentOf :one
SELECT * FROM consents WHERE contract_id = $1;
