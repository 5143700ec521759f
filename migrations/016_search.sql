-- +goose Up

CREATE TABLE search_settings (
    -- There is one row.
    id         boolean PRIMARY KEY DEFAULT true CHECK (id),
    everything boolean NOT NULL DEFAULT false,
    -- The index that holds the texts.
    index_name text NOT NULL DEFAULT 'PostgreSQL',
    version    bigint NOT NULL DEFAULT 1
);
INSERT INTO search_settings DEFAULT VALUES;

-- Each archive file, and each scope under a contract, is gone through once.
CREATE TABLE text_tasks (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    file_id   bigint UNIQUE,
    scope_key text COLLATE "C" UNIQUE,
    url       text NOT NULL,
    scope     scope_kind NOT NULL,
    bookmark  text NOT NULL DEFAULT '',
    done      boolean NOT NULL DEFAULT false,
    CHECK (num_nulls(file_id, scope_key) = 1)
);

-- What came of reading a record, so that neither it nor its revisits are read again.
CREATE TABLE extractions (
    file_id       bigint NOT NULL,
    record_offset bigint NOT NULL,
    -- Of the text. Empty where there is none.
    sha256        bytea NOT NULL,
    PRIMARY KEY (file_id, record_offset)
);

CREATE TABLE text_problems (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    file_id       bigint NOT NULL,
    record_offset bigint NOT NULL,
    url           text NOT NULL,
    captured_at   timestamptz NOT NULL,
    cause         text NOT NULL,
    UNIQUE (file_id, record_offset)
);

CREATE TABLE texts (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sha256 bytea NOT NULL UNIQUE,
    -- What holds for any of its sightings, as the index has it.
    tags   text[] NOT NULL
);

-- When an address had a text. Rights are decided from these at each search.
CREATE TABLE sightings (
    text_id  bigint NOT NULL,
    url_hash uuid NOT NULL,
    url      text NOT NULL,
    tags     text[] NOT NULL,
    times    timestamptz[] NOT NULL,
    PRIMARY KEY (text_id, url_hash)
);

-- The index, unless that is OpenSearch.
CREATE TABLE text_index (
    id     bigint PRIMARY KEY,
    site   text COLLATE "C" NOT NULL,
    title  text NOT NULL,
    -- The words, those of the title, the pairs of neighbours, and the tags.
    terms  tsvector NOT NULL,
    -- The words in their order, for phrases. A tsvector forgets places beyond 16,383.
    folded text COLLATE "C" NOT NULL,
    body   text NOT NULL
);
CREATE INDEX text_index_terms ON text_index USING gin (terms);
