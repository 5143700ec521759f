-- +goose Up

-- Czech order keeps "ch" after "h", and suits English names too.
CREATE COLLATION czech (provider = icu, locale = 'cs');

CREATE TABLE users (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text COLLATE czech NOT NULL CHECK (name <> '' AND name = lower(name)),
    full_name     text COLLATE czech NOT NULL,
    email         text NOT NULL,
    roles         text[] NOT NULL CHECK (roles <> '{}' AND roles <@ ARRAY[
        'administrator', 'curator', 'contract-officer', 'cataloguer', 'operator', 'viewer'
    ]),
    -- Empty until an invitation is taken up.
    password_hash text NOT NULL,
    disabled      boolean NOT NULL DEFAULT false,
    version       bigint NOT NULL DEFAULT 1,
    CONSTRAINT users_name_key UNIQUE (name)
);

-- Secrets are stored as SHA-256, so a copy of the database signs nobody in.
CREATE TABLE sessions (
    token_hash bytea PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON sessions (user_id);

CREATE TABLE preview_grants (
    token_hash   bytea PRIMARY KEY,
    session_hash bytea NOT NULL REFERENCES sessions ON DELETE CASCADE,
    expires_at   timestamptz NOT NULL
);
CREATE INDEX ON preview_grants (session_hash);

CREATE TABLE one_time_links (
    token_hash bytea PRIMARY KEY,
    -- Null for the link that makes the first administrator.
    user_id    bigint UNIQUE REFERENCES users,
    expires_at timestamptz NOT NULL
);

CREATE TABLE sign_in_attempts (
    key        text PRIMARY KEY,
    attempts   integer NOT NULL,
    expires_at timestamptz NOT NULL
);

CREATE TABLE history (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at           timestamptz NOT NULL,
    user_id      bigint REFERENCES users,
    -- The user's name at the time, or the part of the system that acted.
    actor        text NOT NULL,
    action       text NOT NULL,
    subject_kind text NOT NULL,
    subject_id   bigint NOT NULL,
    subject_name text NOT NULL,
    -- The object on whose page the entry shows as well.
    parent_kind  text,
    parent_id    bigint,
    changes      jsonb NOT NULL
);
CREATE INDEX ON history (subject_kind, subject_id, id);
CREATE INDEX ON history (parent_kind, parent_id, id) WHERE parent_id IS NOT NULL;
