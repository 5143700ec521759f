-- name: InsertContact :one
INSERT INTO contacts (publisher_id, name, email, phone) VALUES ($1, $2, $3, $4) RETURNING id;

-- name: UpdateContact :exec
UPDATE contacts
SET name = @name, email = @email, phone = @phone, removed = @removed, former = @former, version = version + 1
WHERE id = @id;

-- name: DeleteContacts :exec
DELETE FROM contacts WHERE id = ANY(@ids::bigint[]);

-- name: Contacts :many
SELECT * FROM contacts WHERE publisher_id = $1 ORDER BY removed, name, id;

-- name: ContactByID :one
SELECT * FROM contacts WHERE id = $1;

-- name: InsertEvent :exec
INSERT INTO events (publisher_id, contract_id, contact_id, request_id, letter_id, kind, text, actor, at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: ListEvents :many
WITH matching AS NOT MATERIALIZED (
    SELECT e.id FROM events e
    WHERE e.publisher_id = @publisher_id
      AND (@contract_id::bigint = 0 OR e.contract_id IS NULL OR e.contract_id = @contract_id)
)
SELECT m.id, (SELECT count(*) FROM matching) AS total FROM matching m
WHERE @after::bigint = 0 OR m.id < @after
ORDER BY m.id DESC
LIMIT @max_rows;

-- name: EventsByID :many
SELECT sqlc.embed(e), coalesce(c.name, '')::text AS contact
FROM events e LEFT JOIN contacts c ON c.id = e.contact_id
WHERE e.id = ANY(@ids::bigint[])
ORDER BY e.id DESC;

-- name: EventsOfContacts :many
SELECT id FROM events WHERE contact_id = ANY(@ids::bigint[]);

-- name: ConsentsOfContacts :many
SELECT * FROM consents WHERE contact_id = ANY(@ids::bigint[]) ORDER BY at;

-- name: EraseContactsWords :exec
WITH happened AS (UPDATE events e SET text = '' WHERE e.contact_id = ANY(@ids::bigint[]))
UPDATE consents c SET name = '', position = '', email = '', client = ''
WHERE c.contact_id = ANY(@ids::bigint[]);

-- name: EraseMentions :exec
WITH published AS (
    UPDATE publishers p
    SET note = regexp_replace(p.note COLLATE czech, @pattern::text, @mark::text, 'gi'),
        address = regexp_replace(p.address COLLATE czech, @pattern, @mark, 'gi'), version = p.version + 1
    WHERE p.id = @publisher_id AND (p.note || ' ' || p.address) COLLATE czech ~* @pattern
), contracted AS (
    UPDATE contracts c
    SET note = regexp_replace(c.note COLLATE czech, @pattern, @mark, 'gi'),
        reason = regexp_replace(c.reason COLLATE czech, @pattern, @mark, 'gi'), version = c.version + 1
    WHERE c.publisher_id = @publisher_id AND (c.note || ' ' || c.reason) COLLATE czech ~* @pattern
), amended AS (
    UPDATE amendments a SET reason = regexp_replace(a.reason COLLATE czech, @pattern, @mark, 'gi')
    WHERE a.contract_id IN (SELECT c.id FROM contracts c WHERE c.publisher_id = @publisher_id)
), scanned AS (
    UPDATE uploads u SET name = regexp_replace(u.name COLLATE czech, @pattern, @mark, 'gi')
    FROM contract_files f JOIN contracts c ON c.id = f.contract_id
    WHERE u.id = f.upload_id AND c.publisher_id = @publisher_id AND u.name COLLATE czech ~* @pattern
), written AS (
    UPDATE mail m
    SET subject = regexp_replace(m.subject COLLATE czech, @pattern, @mark, 'gi'),
        body = regexp_replace(m.body COLLATE czech, @pattern, @mark, 'gi')
    WHERE m.id IN (SELECT l.letter_id FROM events l WHERE l.publisher_id = @publisher_id)
      AND (m.subject || ' ' || m.body) COLLATE czech ~* @pattern
), answered AS (
    -- A link that was passed on is answered under another contact's address.
    UPDATE consents a SET name = '', position = '', client = ''
    WHERE a.contract_id IN (SELECT c.id FROM contracts c WHERE c.publisher_id = @publisher_id)
      AND a.name COLLATE czech ~* @pattern
    RETURNING a.contract_id
), receipts AS (
    DELETE FROM mail_attachments f USING events r JOIN answered ON answered.contract_id = r.contract_id
    WHERE r.kind = 'receipt' AND f.mail_id = r.letter_id
)
UPDATE events e SET text = regexp_replace(e.text COLLATE czech, @pattern, @mark, 'gi')
WHERE e.publisher_id = @publisher_id;

-- name: ContractIDsOfPublisher :many
SELECT id FROM contracts WHERE publisher_id = $1 ORDER BY id;
