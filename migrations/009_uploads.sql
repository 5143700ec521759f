-- +goose Up

-- Files that people hand in: pictures, attachments, lists that await import.
CREATE TABLE uploads (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name    text NOT NULL,
    size    bigint NOT NULL,
    -- A JPEG of our own encoding, and so safe to show in a page.
    picture boolean NOT NULL
);

-- In parts, so that no file is ever in memory whole.
CREATE TABLE upload_parts (
    upload_id bigint NOT NULL REFERENCES uploads ON DELETE CASCADE,
    number    integer NOT NULL,
    content   bytea NOT NULL,
    PRIMARY KEY (upload_id, number)
);
ALTER TABLE upload_parts ALTER content SET STORAGE EXTERNAL;

-- A list that was handed in on a page, from its preview to its report.
CREATE TABLE imports (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind       text NOT NULL,
    name       text NOT NULL,
    upload_id  bigint REFERENCES uploads ON DELETE SET NULL,
    state      text NOT NULL
        CHECK (state IN ('previewing', 'previewed', 'importing', 'done', 'refused', 'failed')),
    -- Rises with each request. Only the job of the latest may finish.
    attempt    integer NOT NULL DEFAULT 1,
    options    jsonb NOT NULL DEFAULT '{}',
    -- Text from the file may hold a NUL, which jsonb cannot.
    reading    json NOT NULL DEFAULT '{}',
    rows_read  integer NOT NULL DEFAULT 0,
    changed_at timestamptz NOT NULL
);

CREATE TABLE import_rows (
    import_id bigint NOT NULL REFERENCES imports ON DELETE CASCADE,
    number    bigint NOT NULL,
    outcome   text NOT NULL,
    content   json NOT NULL,
    PRIMARY KEY (import_id, number)
);
