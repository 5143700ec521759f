-- +goose Up

-- A row is added only after its file is safely in the store.
CREATE TABLE archive_files (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name     text COLLATE "C" NOT NULL CHECK (name <> ''),
    kind     text NOT NULL CHECK (kind IN ('archive', 'log')),
    size     bigint NOT NULL CHECK (size >= 0),
    sha256   text NOT NULL CHECK (sha256 ~ '^[0-9a-f]{64}$'),
    -- Kept here so that totals never count the index.
    captures bigint NOT NULL DEFAULT 0 CHECK (captures >= 0),
    -- What the indexer could not read. Empty for a sound file.
    damage   text NOT NULL DEFAULT '',
    added_at timestamptz NOT NULL,
    CONSTRAINT archive_files_name_key UNIQUE (name)
);

-- The largest table by far. It is only appended to, its one index serves every
-- look-up, and its columns go from wide to narrow so that rows need no padding.
CREATE TABLE captures (
    captured_at   timestamptz NOT NULL,
    file_id       bigint NOT NULL REFERENCES archive_files,
    record_offset bigint NOT NULL,
    record_length bigint NOT NULL,
    status        smallint NOT NULL,
    -- A redirect to the capture's own key, which replay would follow for ever.
    self_redirect boolean NOT NULL,
    -- Byte order keeps a host's or a folder's keys together. A long key is cut
    -- and ends in a hash of the whole, since an index entry's size is limited.
    url_key       text COLLATE "C" NOT NULL,
    url           text COLLATE "C" NOT NULL,
    media_type    text COLLATE "C" NOT NULL,
    digest        text COLLATE "C" NOT NULL,
    PRIMARY KEY (url_key, captured_at, file_id, record_offset)
);
