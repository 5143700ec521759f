-- +goose Up

-- The names, in lower case, of the publishers that were merged into this one.
ALTER TABLE publishers ADD former_names text[] NOT NULL DEFAULT '{}';
CREATE INDEX ON publishers (id) WHERE former_names <> '{}';

ALTER TABLE contacts
    -- A removed contact stays, so that its data can still be exported and erased.
    ADD removed boolean NOT NULL DEFAULT false,
    -- Earlier names, addresses and numbers, which an erasure must find too.
    ADD former  text[] NOT NULL DEFAULT '{}',
    ADD version bigint NOT NULL DEFAULT 1;

INSERT INTO contacts (publisher_id, name, email, phone, removed)
SELECT h.subject_id,
    coalesce(jsonb_path_query_first(h.changes, '$[*] ? (@.field == "contact_name")') ->> 'from', ''),
    coalesce(jsonb_path_query_first(h.changes, '$[*] ? (@.field == "email")') ->> 'from', ''),
    coalesce(jsonb_path_query_first(h.changes, '$[*] ? (@.field == "phone")') ->> 'from', ''),
    true
FROM history h WHERE h.action = 'contact.remove';

-- What an officer has confirmed to be a publisher's. A blanket contract covers
-- these scopes, so a curator's change of a seed never opens anything.
CREATE TABLE holdings (
    resource_id  bigint NOT NULL REFERENCES resources,
    publisher_id bigint NOT NULL REFERENCES publishers,
    url          text NOT NULL,
    scope        scope_kind NOT NULL,
    key          text COLLATE "C" NOT NULL,
    PRIMARY KEY (key, resource_id, publisher_id)
);
CREATE INDEX ON holdings (resource_id);
CREATE INDEX ON holdings (publisher_id);

ALTER TABLE contracts
    ADD created_on      date,
    ADD imported        boolean NOT NULL DEFAULT false,
    ADD blanket         boolean NOT NULL DEFAULT false,
    -- The holdings that a blanket contract had at its end. Null while it covers them all.
    ADD held_keys       text[],
    ADD embargo_months  integer NOT NULL DEFAULT 0 CHECK (embargo_months >= 0),
    ADD keep_open       boolean NOT NULL DEFAULT false,
    -- Such as "CC BY-SA". Empty for a contract that is signed.
    ADD licence         text NOT NULL DEFAULT '',
    ADD licence_version text NOT NULL DEFAULT '',
    ADD licence_url     text NOT NULL DEFAULT '',
    ADD replaces_id     bigint REFERENCES contracts CHECK (replaces_id <> id),
    -- The first day of the contract that replaces this one.
    ADD replaced_on     date,
    ADD closed_at       timestamptz,
    DROP CONSTRAINT contracts_state_check,
    DROP CONSTRAINT contracts_check1,
    DROP CONSTRAINT contracts_check2;

UPDATE contracts c SET created_on = coalesce(
    (SELECT min(h.at)::date FROM history h WHERE h.subject_kind = 'contract' AND h.subject_id = c.id),
    c.signed_on, current_date
);

ALTER TABLE contracts
    ALTER created_on SET NOT NULL,
    ADD CONSTRAINT contracts_state_check
        CHECK (state IN ('draft', 'negotiation', 'signed', 'declined', 'terminated')),
    ADD CONSTRAINT contracts_closed_check
        CHECK ((closed_on IS NOT NULL) = (state IN ('declined', 'terminated'))),
    ADD CONSTRAINT contracts_signed_check CHECK (
        state NOT IN ('signed', 'terminated')
        OR starts_on IS NOT NULL AND (imported OR licence <> '' OR (number, signed_on) IS NOT NULL)
    ),
    ADD CONSTRAINT contracts_licence_check
        CHECK ((licence = '') = (licence_version = '') AND (licence = '') = (licence_url = ''));
CREATE INDEX ON contracts (publisher_id) WHERE blanket;
CREATE INDEX ON contracts (replaces_id) WHERE replaces_id IS NOT NULL;

-- +goose StatementBegin
CREATE FUNCTION contract_status(
    state text, starts_on date, ends_on date, replaced_on date, today date
) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE
        WHEN state <> 'signed' THEN state
        WHEN replaced_on <= today THEN 'replaced'
        WHEN starts_on > today THEN 'not-started'
        WHEN ends_on < today THEN 'expired'
        ELSE 'in-force' END
$$;
-- +goose StatementEnd

-- Every scope that a contract covers, its own or its publisher's.
CREATE VIEW covered_scopes AS
SELECT s.contract_id, s.key FROM contract_scopes s WHERE NOT s.excluded
UNION ALL
SELECT c.id, h.key FROM holdings h JOIN contracts c ON c.publisher_id = h.publisher_id AND c.blanket
WHERE c.held_keys IS NULL OR h.key = ANY(c.held_keys);

CREATE TABLE amendments (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contract_id bigint NOT NULL REFERENCES contracts,
    -- Null for a correction.
    signed_on   date,
    reason      text NOT NULL CHECK (reason <> ''),
    changes     jsonb NOT NULL,
    actor       text NOT NULL,
    at          timestamptz NOT NULL
);
CREATE INDEX ON amendments (contract_id);

CREATE TABLE contract_files (
    contract_id bigint NOT NULL REFERENCES contracts,
    upload_id   bigint PRIMARY KEY REFERENCES uploads ON DELETE CASCADE
);
CREATE INDEX ON contract_files (contract_id);

CREATE TABLE contract_settings (
    -- There is one row.
    id            boolean PRIMARY KEY DEFAULT true CHECK (id),
    library_cs    text NOT NULL DEFAULT '',
    library_en    text NOT NULL DEFAULT '',
    reminder_days integer[] NOT NULL DEFAULT '{14,28,42}',
    link_days     integer NOT NULL DEFAULT 60 CHECK (link_days >= 1),
    version       bigint NOT NULL DEFAULT 1
);
INSERT INTO contract_settings DEFAULT VALUES;

-- Only those that the library has changed.
CREATE TABLE templates (
    kind    text NOT NULL,
    lang    text NOT NULL,
    subject text NOT NULL,
    body    text NOT NULL,
    version bigint NOT NULL,
    PRIMARY KEY (kind, lang)
);

-- A letter that asks for a signature, with its reminders.
CREATE TABLE requests (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contract_id   bigint NOT NULL REFERENCES contracts,
    contact_id    bigint REFERENCES contacts ON DELETE SET NULL,
    officer_name  text NOT NULL,
    officer_email text NOT NULL,
    lang          text NOT NULL,
    -- A worker does not know the portal's address.
    portal_url    text NOT NULL,
    reminders     integer NOT NULL DEFAULT 0,
    -- Why no more reminders go. Empty while they do.
    stop          text NOT NULL DEFAULT ''
        CHECK (stop IN ('', 'reply', 'bounce', 'decided', 'superseded', 'no-contact'))
);
CREATE INDEX ON requests (contract_id);
CREATE INDEX ON requests (contact_id);
CREATE UNIQUE INDEX ON requests (contract_id) WHERE stop = '';

CREATE TABLE consent_links (
    token_hash bytea PRIMARY KEY,
    request_id bigint NOT NULL REFERENCES requests,
    last_day   date NOT NULL
);
CREATE INDEX ON consent_links (request_id);

-- A publisher's timeline.
CREATE TABLE events (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    publisher_id bigint NOT NULL REFERENCES publishers,
    contract_id  bigint REFERENCES contracts,
    contact_id   bigint REFERENCES contacts ON DELETE SET NULL,
    request_id   bigint REFERENCES requests,
    letter_id    bigint REFERENCES mail,
    kind         text NOT NULL CHECK (kind IN (
        'request', 'reminder', 'receipt', 'reply', 'call', 'note', 'bounce', 'agreed', 'declined'
    )),
    text         text NOT NULL,
    actor        text NOT NULL,
    at           timestamptz NOT NULL
);
CREATE INDEX ON events (publisher_id, id);
CREATE INDEX ON events (contract_id);
CREATE INDEX ON events (contact_id);
CREATE INDEX ON events (request_id);

-- Each contract's latest request, with what became of its letters.
CREATE VIEW latest_requests AS
SELECT r.id, r.contract_id, r.stop,
    min(m.sent_at) FILTER (WHERE e.kind = 'request') AS sent_at,
    bool_or(m.state IN ('waiting', 'retrying'))::boolean AS sending,
    bool_or(m.state IN ('refused', 'failed') OR m.state = 'cancelled' AND e.kind = 'request')::boolean
        AS undelivered
FROM requests r
JOIN events e ON e.request_id = r.id
JOIN mail m ON m.id = e.letter_id
WHERE NOT EXISTS (SELECT FROM requests later WHERE later.contract_id = r.contract_id AND later.id > r.id)
GROUP BY r.id, r.contract_id, r.stop;

-- A publisher's answer on the portal.
CREATE TABLE consents (
    contract_id bigint PRIMARY KEY REFERENCES contracts,
    contact_id  bigint REFERENCES contacts ON DELETE SET NULL,
    agreed      boolean NOT NULL,
    -- Who answered, and from where. An erasure empties these four.
    name        text NOT NULL,
    position    text NOT NULL,
    email       text NOT NULL,
    client      text NOT NULL,
    lang        text NOT NULL,
    -- The terms, exactly as they were shown.
    text        text NOT NULL,
    at          timestamptz NOT NULL
);
CREATE INDEX ON consents (contact_id);

CREATE TABLE takedowns (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    url            text NOT NULL,
    scope          scope_kind NOT NULL,
    key            text COLLATE "C" NOT NULL,
    -- The days of the captures that it closes. Both count, in the library's time zone.
    captured_from  date,
    captured_until date CHECK (captured_until >= captured_from),
    reason         text NOT NULL CHECK (reason <> ''),
    asked_by       text NOT NULL,
    decided_by     text NOT NULL,
    made_at        timestamptz NOT NULL,
    lifted_at      timestamptz,
    lift_reason    text NOT NULL DEFAULT '' CHECK ((lift_reason = '') = (lifted_at IS NULL)),
    search         text NOT NULL
);
CREATE INDEX ON takedowns (key);

-- Lets a preview grant open what one takedown blocks.
CREATE TABLE blocked_previews (
    token_hash  bytea PRIMARY KEY REFERENCES preview_grants ON DELETE CASCADE,
    takedown_id bigint NOT NULL REFERENCES takedowns,
    user_id     bigint NOT NULL REFERENCES users
);
