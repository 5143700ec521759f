-- +goose Up

CREATE TABLE harvests (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text COLLATE czech NOT NULL CHECK (name <> ''),
    kind         text NOT NULL CHECK (kind IN ('selective', 'thematic', 'domain')),
    -- Takes every accepted resource, and not only those in harvest_resources.
    all_accepted boolean NOT NULL,
    -- Replaces the scope of each resource's seeds, unless empty.
    scope        text NOT NULL CHECK (scope IN ('', 'page', 'prefix', 'host', 'domain')),
    settings     jsonb NOT NULL,
    version      bigint NOT NULL DEFAULT 1
);
CREATE UNIQUE INDEX harvests_name_key ON harvests (lower(name));

CREATE TABLE harvest_resources (
    harvest_id  bigint NOT NULL REFERENCES harvests,
    resource_id bigint NOT NULL REFERENCES resources,
    PRIMARY KEY (harvest_id, resource_id)
);
CREATE INDEX ON harvest_resources (resource_id);

-- Seeds from a file, which need not belong to a resource.
CREATE TABLE harvest_seeds (
    harvest_id bigint NOT NULL REFERENCES harvests,
    position   integer NOT NULL,
    url        text NOT NULL,
    scope      scope_kind NOT NULL,
    key        text COLLATE "C" NOT NULL,
    site       text COLLATE "C" NOT NULL,
    PRIMARY KEY (harvest_id, position)
);

CREATE TABLE runs (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    harvest_id  bigint NOT NULL REFERENCES harvests,
    number      integer NOT NULL,
    state       text NOT NULL
        CHECK (state IN ('running', 'cancelling', 'finished', 'cancelled', 'failed')),
    settings    jsonb NOT NULL,
    -- SHA-256 over the settings and the seeds, as they were at the start.
    checksum    text NOT NULL,
    started_at  timestamptz NOT NULL,
    finished_at timestamptz,
    UNIQUE (harvest_id, number),
    CHECK ((finished_at IS NULL) = (state IN ('running', 'cancelling')))
);
CREATE UNIQUE INDEX ON runs (harvest_id) WHERE finished_at IS NULL;

CREATE TABLE crawl_jobs (
    run_id      bigint NOT NULL REFERENCES runs,
    number      integer NOT NULL,
    done        boolean NOT NULL DEFAULT false,
    -- Rises with each claim. Only the holder of the latest may write.
    lease       integer NOT NULL DEFAULT 0,
    -- Null while no worker has the job.
    lease_until timestamptz,
    checkpoint  bytea,
    -- Attempts that broke down since the last checkpoint, and why the last did.
    failures    integer NOT NULL DEFAULT 0,
    trouble     text NOT NULL DEFAULT '',
    PRIMARY KEY (run_id, number)
);
CREATE INDEX ON crawl_jobs (lease_until) WHERE lease_until IS NOT NULL;

-- A row is made for each seed when the run starts, and so freezes the seeds.
CREATE TABLE results (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_id      bigint NOT NULL,
    job         integer NOT NULL,
    resource_id bigint REFERENCES resources,
    url         text NOT NULL,
    scope       scope_kind NOT NULL,
    -- Live figures, which may run ahead of what is stored.
    documents   bigint NOT NULL DEFAULT 0,
    bytes       bigint NOT NULL DEFAULT 0,
    queued      bigint NOT NULL DEFAULT 0,
    live_stop   text NOT NULL DEFAULT '',
    -- The crawler's account of what is safely stored.
    kept        jsonb NOT NULL DEFAULT '{}',
    stop        text NOT NULL GENERATED ALWAYS AS (coalesce(kept ->> 'stop', '')) STORED,
    FOREIGN KEY (run_id, job) REFERENCES crawl_jobs DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ON results (run_id, id);
CREATE INDEX ON results (run_id, job);
CREATE INDEX ON results (resource_id, id);

CREATE TABLE run_files (
    run_id  bigint NOT NULL REFERENCES runs,
    file_id bigint NOT NULL REFERENCES archive_files,
    PRIMARY KEY (run_id, file_id)
);
