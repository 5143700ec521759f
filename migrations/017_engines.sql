-- +goose Up
SET CONSTRAINTS ALL IMMEDIATE;

-- The captures that were made with a profile. They are few, and every decision asks for them.
CREATE TABLE profiled_captures (
    captured_at timestamptz NOT NULL,
    file_id     bigint NOT NULL,
    url_key     text COLLATE "C" NOT NULL,
    origin      text COLLATE "C" NOT NULL
);
CREATE INDEX ON profiled_captures (url_key);
CREATE INDEX ON profiled_captures (file_id);

ALTER TABLE contracts ADD opens_profiled boolean NOT NULL DEFAULT false;

-- Where the screenshot or the text lies that a browser took of a page.
CREATE TABLE page_views (
    captured_at   timestamptz NOT NULL,
    file_id       bigint NOT NULL,
    record_offset bigint NOT NULL,
    record_length bigint NOT NULL,
    is_text       boolean NOT NULL,
    url_key       text COLLATE "C" NOT NULL
);
CREATE INDEX ON page_views (url_key, captured_at);
CREATE INDEX ON page_views (file_id);

-- No harvest replaces a picture that a curator has chosen.
ALTER TABLE thumbnails ADD chosen boolean NOT NULL DEFAULT false;
UPDATE thumbnails t SET chosen = true WHERE EXISTS (
    SELECT FROM history e
    WHERE e.subject_kind = 'resource' AND e.subject_id = t.resource_id AND e.action = 'resource.thumbnail'
);

CREATE TABLE profiles (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        text COLLATE czech NOT NULL CHECK (name <> ''),
    engine      text NOT NULL CHECK (engine IN ('browser', 'browsertrix')),
    sites       text[] NOT NULL,
    check_url   text NOT NULL,
    check_text  text NOT NULL CHECK (check_text <> ''),
    -- The browser's state, under the archive's secrets key.
    sealed      bytea,
    saved_at    timestamptz CHECK ((saved_at IS NULL) = (sealed IS NULL)),
    saved_by    bigint REFERENCES users,
    checked_at  timestamptz,
    state       text NOT NULL DEFAULT 'empty' CHECK (state IN ('empty', 'good', 'expired', 'unreachable')),
    detail      text NOT NULL DEFAULT '',
    version     bigint NOT NULL DEFAULT 1
);
CREATE UNIQUE INDEX profiles_name_key ON profiles (lower(name));

ALTER TABLE presets
    ADD profile_id bigint GENERATED ALWAYS AS ((policy ->> 'profile_id')::bigint) STORED REFERENCES profiles;

CREATE TABLE behaviours (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name    text COLLATE czech NOT NULL CHECK (name <> ''),
    kind    text NOT NULL CHECK (kind IN ('steps', 'script', 'browsertrix')),
    url     text NOT NULL,
    scope   scope_kind NOT NULL,
    site    text COLLATE "C" NOT NULL,
    seconds integer NOT NULL CHECK (seconds > 0),
    steps   jsonb NOT NULL,
    script  text NOT NULL,
    version bigint NOT NULL DEFAULT 1
);
CREATE UNIQUE INDEX behaviours_name_key ON behaviours (lower(name));
CREATE INDEX ON behaviours (site);

-- What each worker last found of the engines that it can use.
CREATE TABLE engine_reports (
    worker  text PRIMARY KEY,
    engines jsonb NOT NULL,
    seen_at timestamptz NOT NULL
);

ALTER TABLE harvest_settings ADD heritrix_template text NOT NULL DEFAULT '';

ALTER TABLE runs DROP CONSTRAINT runs_purpose_check,
    ADD CHECK (purpose IN ('manual', 'scheduled', 'first', 'retry', 'step', 'recording'));

ALTER TABLE crawl_jobs
    -- What the last attempt had to wait for, and when the next is due.
    ADD waits_for   text NOT NULL DEFAULT '',
    ADD wait_detail text NOT NULL DEFAULT '',
    ADD wait_until  timestamptz;

CREATE OR REPLACE VIEW waiting_jobs AS
SELECT r.priority, j.sites FROM runs r JOIN crawl_jobs j ON j.run_id = r.id
WHERE r.finished_at IS NULL AND NOT r.paused AND NOT j.done AND j.lease_until IS NULL AND j.failures = 0
  AND j.waits_for = '';
