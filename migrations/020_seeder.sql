-- +goose Up

-- What has come in from Seeder, so that nothing comes twice. An ID has no foreign key: a row
-- outlives what staff delete, and merged_objects leads on from what they merge.
CREATE TABLE seeder_objects (
    model text COLLATE "C" NOT NULL,
    key   text COLLATE "C" NOT NULL,
    id    bigint NOT NULL,
    PRIMARY KEY (model, key)
);

-- The pages of Seeder's portal. Each leads to an object's ID, or to a subject's key or a keyword.
CREATE TABLE seeder_pages (
    kind text NOT NULL,
    slug text COLLATE "C" NOT NULL,
    id   bigint NOT NULL,
    term text NOT NULL,
    PRIMARY KEY (kind, slug)
);

-- The sources on which Seeder's state and the contracts disagree.
CREATE TABLE seeder_disagreements (
    -- Seeder's own number of the source. An entry of a blacklist gets one that no source has.
    id          bigint PRIMARY KEY,
    kind        text NOT NULL
        CHECK (kind IN ('no-contract', 'not-public', 'inside-public', 'closed-here', 'open-here', 'unread')),
    title       text NOT NULL,
    url         text NOT NULL,
    state       text NOT NULL,
    contracted  boolean NOT NULL,
    -- 0 for a source that did not come in. As in seeder_objects, it may have been merged since.
    resource_id bigint NOT NULL,
    contract_id bigint REFERENCES contracts,
    settled_by  text NOT NULL DEFAULT '',
    settled_at  timestamptz CHECK ((settled_at IS NULL) = (settled_by = ''))
);
