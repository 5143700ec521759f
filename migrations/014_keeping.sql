-- +goose Up

ALTER TABLE archive_files
    DROP COLUMN damage,
    -- Where a file that was indexed in place lies. Empty for one in the store.
    ADD path        bytea NOT NULL DEFAULT '',
    ADD problems    bigint NOT NULL DEFAULT 0,
    -- The file that holds this one's records, where they cannot be opened by offset.
    ADD readable_id bigint REFERENCES archive_files,
    ADD copied      boolean NOT NULL DEFAULT false,
    -- The file waits to be indexed again.
    ADD stale       boolean NOT NULL DEFAULT false;
UPDATE archive_files SET stale = true WHERE kind = 'archive';
CREATE INDEX ON archive_files (sha256);
CREATE INDEX ON archive_files (id) WHERE stale;
CREATE INDEX ON archive_files (id) WHERE NOT copied;

CREATE TRIGGER doubt_reindexed AFTER UPDATE OF captures ON archive_files FOR EACH ROW
    WHEN (OLD.stale) EXECUTE FUNCTION doubt_publications('hiding');

CREATE TABLE file_problems (
    id      bigint GENERATED ALWAYS AS IDENTITY,
    file_id bigint NOT NULL REFERENCES archive_files,
    -- The entry of a WACZ, in which the offset then counts.
    part    text NOT NULL,
    at_byte bigint NOT NULL,
    cause   text NOT NULL,
    detail  text NOT NULL,
    PRIMARY KEY (file_id, id)
);

-- Kept for each file, so that no total ever counts the index.
CREATE TABLE file_figures (
    file_id    bigint NOT NULL REFERENCES archive_files,
    year       integer NOT NULL,
    media_type text COLLATE "C" NOT NULL,
    captures   bigint NOT NULL,
    bytes      bigint NOT NULL,
    revisits   bigint NOT NULL,
    saved      bigint NOT NULL,
    PRIMARY KEY (file_id, year, media_type)
);

ALTER TABLE captures RENAME TO unpartitioned_captures;
ALTER INDEX captures_pkey RENAME TO unpartitioned_captures_pkey;

-- The largest table by far. Its columns go from wide to narrow so that rows need no
-- padding. Files are never deleted, so it does without a foreign key's cost for each row.
-- Partitions by hash stay even whatever a library collects, and each is vacuumed and
-- rebuilt alone. A look-up reads one of them; a range of keys merges them all.
CREATE TABLE captures (
    captured_at    timestamptz NOT NULL,
    file_id        bigint NOT NULL,
    record_offset  bigint NOT NULL,
    record_length  bigint NOT NULL,
    -- The request's record, for a POST or a PUT.
    request_offset bigint,
    request_length bigint,
    -- With refers_key, where a revisit's original is to be found.
    refers_at      timestamptz,
    status         smallint NOT NULL,
    -- A redirect to the capture's own key, which replay would follow for ever.
    self_redirect  boolean NOT NULL,
    -- The record is cut off or states a wrong length.
    flawed         boolean NOT NULL DEFAULT false,
    -- Byte order keeps a host's or a folder's keys together. A long key is cut
    -- and ends in a hash of the whole, since an index entry's size is limited.
    url_key        text COLLATE "C" NOT NULL,
    url            text COLLATE "C" NOT NULL,
    media_type     text COLLATE "C" NOT NULL,
    digest         text COLLATE "C" NOT NULL,
    refers_key     text COLLATE "C",
    PRIMARY KEY (url_key, captured_at, file_id, record_offset)
) PARTITION BY HASH (url_key);

-- +goose StatementBegin
DO $$
BEGIN
    FOR part IN 0..15 LOOP
        EXECUTE format(
            'CREATE TABLE captures_%s PARTITION OF captures FOR VALUES WITH (MODULUS 16, REMAINDER %s)',
            part, part);
    END LOOP;
END
$$;
-- +goose StatementEnd

INSERT INTO captures (captured_at, file_id, record_offset, record_length, status, self_redirect,
    url_key, url, media_type, digest)
SELECT captured_at, file_id, record_offset, record_length, status, self_redirect,
    url_key, url, media_type, digest
FROM unpartitioned_captures;
DROP TABLE unpartitioned_captures;
CREATE INDEX ON captures (file_id);

-- The records that a revisit may refer to, by the first 64 bits of their payload's SHA-256.
-- A row is only a hint: the record is read and compared before anything relies on it.
CREATE TABLE payloads (
    fingerprint   bigint NOT NULL,
    file_id       bigint NOT NULL,
    record_offset bigint NOT NULL,
    record_length bigint NOT NULL,
    chunked       boolean NOT NULL
);
CREATE INDEX ON payloads (fingerprint, chunked, file_id);
CREATE INDEX ON payloads (file_id);

-- What became of each file that was offered to the archive.
CREATE TABLE ingests (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    origin      text NOT NULL CHECK (origin IN ('command', 'upload', 'folder')),
    -- A path, or an upload's name. With the next three it tells a file that was seen before.
    source      bytea NOT NULL,
    size        bigint NOT NULL,
    modified_ns bigint NOT NULL,
    in_place    boolean NOT NULL,
    state       text NOT NULL CHECK (state IN ('stored', 'taken', 'duplicate', 'refused')),
    -- Those of the stored copy, which waits to be indexed.
    name        text COLLATE "C" NOT NULL,
    sha256      text NOT NULL,
    indexed     bigint NOT NULL DEFAULT 0,
    file_id     bigint REFERENCES archive_files,
    cause       text NOT NULL,
    detail      text NOT NULL,
    actor       text NOT NULL,
    offered_at  timestamptz NOT NULL,
    CHECK ((file_id IS NOT NULL) = (state IN ('taken', 'duplicate')))
);
CREATE INDEX ON ingests USING hash (source);
CREATE INDEX ON ingests (name) WHERE state = 'stored';

-- A pass over all files, in the order of their IDs.
CREATE TABLE fixity_checks (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    rolling       boolean NOT NULL,
    actor         text NOT NULL,
    started_at    timestamptz NOT NULL,
    finished_at   timestamptz,
    last_file_id  bigint NOT NULL DEFAULT 0,
    files         bigint NOT NULL DEFAULT 0,
    bytes         bigint NOT NULL DEFAULT 0,
    -- Why it cannot go on at present.
    trouble       text NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX one_open_check ON fixity_checks (rolling) WHERE finished_at IS NULL;

CREATE TABLE fixity_findings (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    check_id bigint NOT NULL REFERENCES fixity_checks,
    found_at timestamptz NOT NULL,
    kind     text NOT NULL CHECK (kind IN ('changed', 'missing', 'unreadable', 'unknown', 'orphans')),
    place    text NOT NULL CHECK (place IN ('store', 'second', 'in-place')),
    name     text COLLATE "C" NOT NULL,
    file_id  bigint REFERENCES archive_files,
    repaired boolean NOT NULL,
    -- Of orphans, which are revisits without an original.
    count    bigint NOT NULL,
    detail   text NOT NULL,
    UNIQUE (check_id, name, place, kind)
);

CREATE INDEX ON fixity_findings (file_id) WHERE NOT repaired;

ALTER TABLE run_files ADD revisits bigint NOT NULL DEFAULT 0, ADD saved bigint NOT NULL DEFAULT 0;
