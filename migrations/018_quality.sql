-- +goose Up
SET CONSTRAINTS ALL IMMEDIATE;

-- A mend runs beside its harvest's own run.
ALTER TABLE runs DROP CONSTRAINT runs_purpose_check,
    ADD CHECK (purpose IN ('manual', 'scheduled', 'first', 'retry', 'step', 'recording', 'patch', 'mend'));
DROP INDEX runs_harvest_id_idx;
CREATE UNIQUE INDEX ON runs (harvest_id) WHERE finished_at IS NULL AND purpose NOT IN ('patch', 'mend');
CREATE INDEX runs_unfinished ON runs (id) WHERE finished_at IS NULL;

CREATE TABLE quality_settings (
    id           boolean PRIMARY KEY DEFAULT true CHECK (id),
    -- Only those that differ from the usual ones.
    thresholds   jsonb NOT NULL DEFAULT '{}',
    months       integer NOT NULL DEFAULT 24 CHECK (months > 0),
    visual_pages integer NOT NULL DEFAULT 4 CHECK (visual_pages >= 0),
    version      bigint NOT NULL DEFAULT 1
);
INSERT INTO quality_settings DEFAULT VALUES;

-- What is normal for one resource.
CREATE TABLE quality_norms (
    resource_id bigint PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
    thresholds  jsonb NOT NULL,
    accepted    text[] NOT NULL,
    version     bigint NOT NULL
);

-- The jobs that have ended, and whose results are still to be checked.
CREATE TABLE jobs_to_check (
    run_id bigint NOT NULL,
    job    integer NOT NULL,
    PRIMARY KEY (run_id, job),
    FOREIGN KEY (run_id, job) REFERENCES crawl_jobs
);
INSERT INTO jobs_to_check SELECT run_id, number FROM crawl_jobs WHERE done;

ALTER TABLE checks
    ADD automatic boolean NOT NULL DEFAULT false,
    ADD findings  jsonb NOT NULL DEFAULT '[]',
    -- The points of the checklist that the person found in order.
    ADD in_order  text[] NOT NULL DEFAULT '{}';

-- Where each result stands.
CREATE TABLE assessments (
    result_id    bigint PRIMARY KEY REFERENCES results,
    run_id       bigint NOT NULL,
    resource_id  bigint REFERENCES resources,
    site         text COLLATE "C" NOT NULL,
    first_at     timestamptz NOT NULL,
    last_at      timestamptz NOT NULL,
    facts        jsonb NOT NULL,
    reference_id bigint REFERENCES results,
    findings     jsonb NOT NULL,
    -- Those of the findings that are not accepted as normal.
    kinds        text[] NOT NULL,
    severity     integer NOT NULL,
    automatic    text NOT NULL CHECK (automatic IN ('pass', 'review', 'fail')),
    -- A person's verdict, unless a mend has come since.
    own          text NOT NULL CHECK (own IN ('', 'pass', 'review', 'fail')),
    verdict      text NOT NULL GENERATED ALWAYS AS (coalesce(nullif(own, ''), automatic)) STORED,
    looked_at    timestamptz,
    -- It is its seed's latest, and of a kind that people look at.
    open         boolean NOT NULL,
    assignee_id  bigint REFERENCES users,
    pinned       boolean NOT NULL DEFAULT false,
    -- Whether the visual check is still to come, and what it saw.
    to_replay    boolean NOT NULL,
    replayed     jsonb NOT NULL DEFAULT '[]'
);
CREATE INDEX ON assessments (run_id, verdict);
CREATE INDEX ON assessments (resource_id, looked_at) WHERE resource_id IS NOT NULL;
CREATE INDEX ON assessments (severity, result_id) WHERE open OR own = 'review';
CREATE INDEX ON assessments (result_id) WHERE to_replay;
CREATE INDEX ON assessments (site, first_at);

-- Whether a result waits for a person.
-- +goose StatementBegin
CREATE FUNCTION waits(a assessments, at timestamptz) RETURNS boolean STABLE LANGUAGE sql AS $$
    SELECT a.own = 'review' OR a.open AND (
        a.own = '' AND a.automatic <> 'pass' OR a.resource_id IS NOT NULL AND NOT EXISTS (
            SELECT FROM assessments o, quality_settings s
            WHERE o.resource_id = a.resource_id AND o.looked_at > at - make_interval(months => s.months)))
$$;
-- +goose StatementEnd

-- The home page as replay showed it, while its result is open.
CREATE TABLE replay_pictures (
    result_id bigint PRIMARY KEY REFERENCES assessments,
    jpeg      bytea NOT NULL
);

-- What replay asked for in vain, in a visual check or while staff looked.
CREATE TABLE replay_misses (
    result_id bigint NOT NULL REFERENCES assessments,
    url       text NOT NULL,
    via       text NOT NULL,
    is_link   boolean NOT NULL
);
CREATE UNIQUE INDEX ON replay_misses (result_id, md5(url));

CREATE TABLE mends (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    result_id bigint NOT NULL REFERENCES assessments,
    remedy    text NOT NULL,
    run_id    bigint UNIQUE REFERENCES runs,
    user_id   bigint REFERENCES users,
    at        timestamptz NOT NULL,
    before    jsonb NOT NULL,
    -- These come when its run has been checked.
    after_id  bigint REFERENCES results,
    after     jsonb
);
CREATE INDEX ON mends (result_id);
CREATE INDEX ON mends (after_id);
CREATE UNIQUE INDEX mends_one_at_a_time ON mends (result_id) WHERE run_id IS NOT NULL AND after IS NULL;

CREATE TABLE hidings (
    result_id bigint PRIMARY KEY REFERENCES results,
    key       text COLLATE "C" NOT NULL,
    url       text NOT NULL,
    scope     scope_kind NOT NULL,
    first_at  timestamptz NOT NULL,
    before_at timestamptz NOT NULL
);
CREATE INDEX ON hidings (key);
CREATE TRIGGER doubt AFTER INSERT OR DELETE ON hidings EXECUTE FUNCTION doubt_publications('facts');

CREATE TABLE problems (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    resource_id bigint NOT NULL REFERENCES resources,
    kind        text NOT NULL,
    note        text NOT NULL,
    owner_id    bigint REFERENCES users,
    state       text NOT NULL CHECK (state IN ('open', 'waiting', 'solved', 'unsolvable')),
    opened_at   timestamptz NOT NULL,
    version     bigint NOT NULL DEFAULT 1
);
CREATE INDEX ON problems (resource_id);
