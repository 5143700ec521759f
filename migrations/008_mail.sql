-- +goose Up

CREATE TABLE mail (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The left half of the Message-ID, the same at every attempt.
    token       text NOT NULL DEFAULT gen_random_uuid()::text,
    state       text NOT NULL DEFAULT 'waiting'
                CHECK (state IN ('waiting', 'retrying', 'sent', 'refused', 'failed', 'cancelled')),
    to_name     text NOT NULL,
    to_email    text NOT NULL,
    -- to_email in lower case with its domain in ASCII, to find it in any spelling.
    to_key      text NOT NULL,
    reply_name  text NOT NULL,
    reply_email text NOT NULL,
    subject     text NOT NULL,
    body        text NOT NULL,
    attempts    integer NOT NULL DEFAULT 0,
    trouble     text NOT NULL DEFAULT '',
    erased      boolean NOT NULL DEFAULT false,
    queued_at   timestamptz NOT NULL,
    next_try_at timestamptz,
    sent_at     timestamptz,
    CHECK ((next_try_at IS NOT NULL) = (state IN ('waiting', 'retrying'))),
    CHECK ((sent_at IS NOT NULL) = (state = 'sent')),
    CHECK (NOT erased OR state IN ('sent', 'cancelled'))
);
CREATE INDEX ON mail (next_try_at, id) WHERE next_try_at IS NOT NULL;
CREATE INDEX ON mail (state, id);
CREATE INDEX ON mail (to_key);

CREATE TABLE mail_attachments (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    mail_id    bigint NOT NULL REFERENCES mail ON DELETE CASCADE,
    name       text NOT NULL,
    media_type text NOT NULL,
    content    bytea NOT NULL
);
CREATE INDEX ON mail_attachments (mail_id, id);
