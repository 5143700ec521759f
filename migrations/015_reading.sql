-- +goose Up

-- What a crawler noted of an embed: the document that led it there. Kept only where
-- a page of another host may be behind it.
CREATE TABLE embeds (
    captured_at timestamptz NOT NULL,
    file_id     bigint NOT NULL,
    url_key     text COLLATE "C" NOT NULL,
    via_key     text COLLATE "C" NOT NULL,
    via         text COLLATE "C" NOT NULL
);
CREATE INDEX ON embeds (url_key, captured_at);
CREATE INDEX ON embeds (file_id);
UPDATE archive_files SET stale = true WHERE kind = 'archive' AND NOT stale;

-- The proxy's certificate authority, made when the proxy first runs.
CREATE TABLE proxy_authority (
    id          boolean PRIMARY KEY DEFAULT true CHECK (id),
    certificate bytea NOT NULL,
    key         bytea NOT NULL
);

-- The day that the reader at an address has chosen.
CREATE TABLE proxy_dates (
    client    text PRIMARY KEY,
    wanted_at timestamptz NOT NULL,
    chosen_at timestamptz NOT NULL
);
