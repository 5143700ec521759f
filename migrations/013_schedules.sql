-- +goose Up

-- No index can be made on a table whose checks are still pending.
SET CONSTRAINTS ALL IMMEDIATE;

ALTER TABLE library_settings ADD staff_url text NOT NULL DEFAULT 'http://127.0.0.1:8080';

CREATE TABLE harvest_settings (
    -- There is one row.
    id             boolean PRIMARY KEY DEFAULT true CHECK (id),
    contact        text NOT NULL DEFAULT '',
    emails         text NOT NULL DEFAULT '',
    lang           text NOT NULL DEFAULT 'en',
    webhook_url    text NOT NULL DEFAULT '',
    webhook_secret text NOT NULL DEFAULT '',
    -- Rules, one on each line, that no crawl follows.
    traps          text NOT NULL DEFAULT '',
    opt_outs       text NOT NULL DEFAULT '',
    version        bigint NOT NULL DEFAULT 1
);
INSERT INTO harvest_settings DEFAULT VALUES;

CREATE TABLE presets (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name      text COLLATE czech NOT NULL CHECK (name <> ''),
    policy    jsonb NOT NULL,
    -- The kind of harvest that starts with it.
    usual_for text UNIQUE,
    version   bigint NOT NULL DEFAULT 1
);
CREATE UNIQUE INDEX presets_name_key ON presets (lower(name));
INSERT INTO presets (name, usual_for, policy)
SELECT name, lower(name), '{"engine": "native", "max_hops": 20, "max_documents": 10000,
    "max_file_bytes": 100000000, "delay_ns": 1000000000, "robots": "obey"}'::jsonb || more::jsonb
FROM (VALUES ('Selective', '{}'), ('Thematic', '{}'), ('Domain', '{"max_documents": 5000}')) AS usual (name, more);

CREATE DOMAIN frequency AS text CHECK (VALUE IN (
    '', 'once', 'yearly', 'half-yearly', 'quarterly', 'bimonthly', 'monthly', 'weekly', 'daily'
));

-- From here on, a harvest's settings hold only the limits in which it departs from its preset.
ALTER TABLE harvests
    ADD preset_id     bigint NOT NULL DEFAULT 1 REFERENCES presets,
    ADD frequency     frequency NOT NULL DEFAULT '',
    ADD view_id       bigint REFERENCES saved_views,
    ADD collection_id bigint REFERENCES collections,
    ADD listed        bigint NOT NULL DEFAULT 0,
    ADD urgent        boolean NOT NULL DEFAULT false,
    -- The limits of documents of the steps before the last.
    ADD steps         bigint[] NOT NULL DEFAULT '{}',
    ADD notify        text NOT NULL DEFAULT '',
    ADD every         frequency NOT NULL DEFAULT '',
    ADD starts_on     date CHECK ((starts_on IS NULL) = (every = '')),
    ADD ends_on       date CHECK (ends_on >= starts_on),
    -- Of the day, on the library's clock.
    ADD minute        integer NOT NULL DEFAULT 0 CHECK (minute BETWEEN 0 AND 1439),
    ADD next_at       timestamptz;
UPDATE harvests h SET listed = (SELECT count(DISTINCT (url, scope)) FROM harvest_seeds WHERE harvest_id = h.id);

CREATE TABLE resource_schedules (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    resource_id bigint NOT NULL REFERENCES resources,
    frequency   frequency NOT NULL CHECK (frequency <> ''),
    starts_on   date,
    ends_on     date CHECK (ends_on >= starts_on),
    added_at    timestamptz NOT NULL,
    UNIQUE NULLS NOT DISTINCT (resource_id, frequency, starts_on, ends_on)
);

ALTER TABLE runs
    ADD purpose    text NOT NULL DEFAULT 'manual'
        CHECK (purpose IN ('manual', 'scheduled', 'first', 'retry', 'step')),
    ADD follows_id bigint REFERENCES runs,
    -- Counted from 1 in a harvest with steps, and else 0.
    ADD step       integer NOT NULL DEFAULT 0,
    -- Says that another step is still to be started.
    ADD continues  boolean NOT NULL DEFAULT false,
    -- 1 is urgent, and 3 a domain harvest.
    ADD priority   integer NOT NULL DEFAULT 2 CHECK (priority BETWEEN 1 AND 3),
    ADD paused     boolean NOT NULL DEFAULT false,
    ADD troubled   boolean NOT NULL DEFAULT false,
    ADD exclusions text[] NOT NULL DEFAULT '{}',
    -- Why it was ended early.
    ADD stop       text NOT NULL DEFAULT '';
UPDATE runs SET stop = 'cancelled' WHERE state IN ('cancelling', 'cancelled');
CREATE INDEX ON runs (follows_id) WHERE follows_id IS NOT NULL;

ALTER TABLE results
    ADD key      text COLLATE "C" NOT NULL DEFAULT '',
    ADD site     text COLLATE "C" NOT NULL DEFAULT '',
    ADD failed   bigint NOT NULL DEFAULT 0,
    ADD alias_of text NOT NULL DEFAULT '';
UPDATE results x SET key = s.key, site = s.site
FROM (SELECT url, key, site FROM seeds UNION SELECT url, key, site FROM harvest_seeds) s WHERE s.url = x.url;
UPDATE results SET failed = (kept ->> 'failed')::bigint WHERE kept ? 'failed';
CREATE INDEX ON results (key, id);

ALTER TABLE crawl_jobs
    ADD sites      text[] NOT NULL DEFAULT '{}',
    ADD expected   bigint NOT NULL DEFAULT 0,
    ADD batches    integer NOT NULL DEFAULT 0,
    -- The sums of its results, so that a run's page never reads those.
    ADD seeds      bigint NOT NULL DEFAULT 0,
    ADD seeds_done bigint NOT NULL DEFAULT 0,
    ADD documents  bigint NOT NULL DEFAULT 0,
    ADD bytes      bigint NOT NULL DEFAULT 0,
    ADD queued     bigint NOT NULL DEFAULT 0,
    ADD failed     bigint NOT NULL DEFAULT 0,
    -- Documents and bytes a second.
    ADD rate       double precision NOT NULL DEFAULT 0,
    ADD byte_rate  double precision NOT NULL DEFAULT 0;
UPDATE crawl_jobs j SET (sites, seeds, seeds_done, documents, bytes, queued, failed) = (
    SELECT array_agg(DISTINCT x.site), count(*), count(*) FILTER (WHERE x.live_stop <> ''),
        sum(x.documents), sum(x.bytes), sum(x.queued), sum(x.failed)
    FROM results x WHERE x.run_id = j.run_id AND x.job = j.number
);

-- The jobs that would start at once if they could.
CREATE VIEW waiting_jobs AS
SELECT r.priority, j.sites FROM runs r JOIN crawl_jobs j ON j.run_id = r.id
WHERE r.finished_at IS NULL AND NOT r.paused AND NOT j.done AND j.lease_until IS NULL AND j.failures = 0;

-- What each batch added to its job's state, in parts. It goes when the job is done.
CREATE TABLE journals (
    run_id  bigint NOT NULL,
    job     integer NOT NULL,
    batch   integer NOT NULL,
    part    integer NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (run_id, job, batch, part),
    FOREIGN KEY (run_id, job) REFERENCES crawl_jobs
);

-- The workers that wait for room.
CREATE TABLE low_disks (
    worker  text PRIMARY KEY,
    folder  text NOT NULL,
    free    bigint NOT NULL,
    since   timestamptz NOT NULL,
    seen_at timestamptz NOT NULL
);
