-- +goose Up

CREATE DOMAIN scope_kind AS text CHECK (VALUE IN ('page', 'prefix', 'host', 'domain'));

CREATE TABLE resources (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    title           text COLLATE czech NOT NULL CHECK (title <> ''),
    note            text NOT NULL,
    selection       text NOT NULL
        CHECK (selection IN ('nominated', 'rating', 'accepted', 'rejected', 'postponed')),
    -- Why the last decision was made.
    reason          text NOT NULL DEFAULT '',
    postponed_until date,
    round           integer NOT NULL DEFAULT 1,
    nominated_by    bigint REFERENCES users,
    nominated_at    timestamptz NOT NULL,
    search          text NOT NULL,
    version         bigint NOT NULL DEFAULT 1,
    CHECK ((selection = 'postponed') = (postponed_until IS NOT NULL)),
    CHECK (selection <> 'rejected' OR reason <> '')
);
CREATE INDEX ON resources (selection, id);
CREATE INDEX ON resources (title, id);

CREATE TABLE seeds (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    resource_id   bigint NOT NULL REFERENCES resources,
    main          boolean NOT NULL,
    url           text NOT NULL,
    scope         scope_kind NOT NULL,
    -- The index key: two spellings of one address are one seed.
    key           text COLLATE "C" NOT NULL,
    -- The registered domain, by which runs are split into jobs.
    site          text COLLATE "C" NOT NULL,
    -- The keys of all the scopes that cover the address.
    covering_keys text[] NOT NULL,
    CONSTRAINT seeds_key_key UNIQUE (key)
);
CREATE INDEX ON seeds (resource_id);
CREATE UNIQUE INDEX ON seeds (resource_id) WHERE main;

CREATE TABLE ratings (
    resource_id bigint NOT NULL REFERENCES resources,
    round       integer NOT NULL,
    user_id     bigint NOT NULL REFERENCES users,
    -- Null says "technically impossible".
    score       integer CHECK (score BETWEEN -2 AND 2),
    comment     text NOT NULL,
    at          timestamptz NOT NULL,
    PRIMARY KEY (resource_id, round, user_id)
);
