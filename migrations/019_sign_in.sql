-- +goose Up

CREATE TABLE api_tokens (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    token_hash bytea NOT NULL UNIQUE,
    user_id    bigint NOT NULL REFERENCES users,
    name       text NOT NULL CHECK (name <> ''),
    created_at timestamptz NOT NULL,
    expires_at timestamptz,
    used_at    timestamptz
);
CREATE INDEX ON api_tokens (user_id);

-- An account signs in by a password or at an OpenID provider, never both ways.
ALTER TABLE users
    ADD issuer  text NOT NULL DEFAULT '',
    ADD subject text NOT NULL DEFAULT '',
    -- Disabled since the provider's groups gave no role, and only until they give one.
    ADD lapsed  boolean NOT NULL DEFAULT false,
    ADD CHECK ((issuer = '') = (subject = '')),
    ADD CHECK (issuer = '' OR password_hash = ''),
    ADD CHECK (disabled OR NOT lapsed);
CREATE UNIQUE INDEX users_identity_key ON users (issuer, subject) WHERE issuer <> '';
