-- +goose Up

CREATE TABLE records (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    resource_id bigint NOT NULL UNIQUE REFERENCES resources,
    state       text NOT NULL CHECK (state IN ('draft', 'published')),
    -- A list of {"element", "text", "lang"}.
    statements  jsonb NOT NULL CHECK (jsonb_typeof(statements) = 'array'),
    -- The first title, by which lists are ordered.
    title       text COLLATE czech NOT NULL CHECK (title <> ''),
    search      text NOT NULL,
    changed_at  timestamptz NOT NULL,
    version     bigint NOT NULL DEFAULT 1
);
CREATE INDEX ON records (state, title, id);
