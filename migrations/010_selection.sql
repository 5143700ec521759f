-- +goose Up

-- An object that was merged into another lives on in that one's history.
CREATE TABLE merged_objects (
    kind    text NOT NULL,
    id      bigint NOT NULL,
    into_id bigint NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX ON merged_objects (kind, into_id);

ALTER TABLE resources
    ADD description   text NOT NULL DEFAULT '',
    ADD language      text NOT NULL DEFAULT '',
    ADD issn          text NOT NULL DEFAULT '',
    ADD keywords      text[] NOT NULL DEFAULT '{}',
    -- The keywords in lower case and without diacritics.
    ADD keyword_keys  text[] NOT NULL DEFAULT '{}',
    ADD curator_id    bigint REFERENCES users,
    ADD proposer      text NOT NULL DEFAULT 'curator'
        CHECK (proposer IN ('curator', 'publisher', 'reader', 'issn')),
    ADD proposer_name text NOT NULL DEFAULT '',
    ADD urgent        boolean NOT NULL DEFAULT false,
    -- What was said of each resource that was merged into this one.
    ADD absorbed      jsonb;
-- The place in the rating queue: the lowest comes first.
ALTER TABLE resources ADD priority integer NOT NULL GENERATED ALWAYS AS (
    CASE WHEN urgent THEN 0 WHEN proposer IN ('publisher', 'issn') THEN 1 ELSE 2 END
) STORED;

ALTER TABLE seeds
    -- Both days count, in the library's time zone.
    ADD starts_on date,
    ADD ends_on   date CHECK (ends_on >= starts_on),
    -- The key of the scope whose pages belong to the seed's resource.
    ADD scope_key text COLLATE "C";

-- covering_keys holds the page's key, then the prefixes and the domains, each widest first.
UPDATE seeds s SET scope_key = CASE
    WHEN s.scope = 'page' OR s.scope = 'prefix' AND s.url LIKE '%?%' THEN s.covering_keys[1]
    WHEN s.scope = 'host' THEN s.covering_keys[2]
    WHEN s.scope = 'domain' THEN s.covering_keys[cardinality(s.covering_keys)]
    ELSE s.covering_keys[
        (SELECT count(*) FROM unnest(s.covering_keys) k WHERE k LIKE '%/ *')
        + (s.url !~* '\.([sx]?html?|php\d?|aspx?|jsp|cfm|cgi)$')::integer
    ]
END;
ALTER TABLE seeds ALTER scope_key SET NOT NULL;
CREATE INDEX ON seeds (scope_key);

-- One index finds a resource's seeds and keeps it to one main seed.
DROP INDEX seeds_resource_id_idx, seeds_resource_id_idx1;
CREATE UNIQUE INDEX ON seeds (resource_id, nullif(main, false));

-- How each round of rating ended.
CREATE TABLE decisions (
    resource_id     bigint NOT NULL REFERENCES resources,
    round           integer NOT NULL,
    outcome         text NOT NULL CHECK (outcome IN ('accepted', 'rejected', 'postponed')),
    reason          text NOT NULL,
    postponed_until date,
    -- Empty for a decision that came with an import.
    actor           text NOT NULL,
    at              timestamptz NOT NULL,
    PRIMARY KEY (resource_id, round)
);

INSERT INTO decisions (resource_id, round, outcome, reason, postponed_until, actor, at)
SELECT h.subject_id, h.round, substr(h.action, length('resource.') + 1),
    coalesce(jsonb_path_query_first(h.changes, '$[*] ? (@.field == "reason")') ->> 'to', ''),
    (jsonb_path_query_first(h.changes, '$[*] ? (@.field == "until")') ->> 'to')::date,
    h.actor, h.at
FROM (
    SELECT e.*, 1 + count(*) FILTER (WHERE e.action = 'resource.reopen')
        OVER (PARTITION BY e.subject_id ORDER BY e.id) AS round
    FROM history e WHERE e.subject_kind = 'resource'
) h
WHERE h.action IN ('resource.accepted', 'resource.rejected', 'resource.postponed');

CREATE TABLE selection_settings (
    -- There is one row.
    id          boolean PRIMARY KEY DEFAULT true CHECK (id),
    no_below    double precision NOT NULL DEFAULT 0.5,
    yes_from    double precision NOT NULL DEFAULT 1 CHECK (yes_from >= no_below),
    quorum      integer NOT NULL DEFAULT 2 CHECK (quorum >= 1),
    criteria_cs text NOT NULL DEFAULT '',
    criteria_en text NOT NULL DEFAULT '',
    -- Days between two liveness checks of a seed. 0 turns them off.
    check_days  integer NOT NULL DEFAULT 14 CHECK (check_days >= 0),
    check_tries integer NOT NULL DEFAULT 3 CHECK (check_tries >= 1),
    version     bigint NOT NULL DEFAULT 1
);
INSERT INTO selection_settings DEFAULT VALUES;

CREATE TABLE comments (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    resource_id bigint NOT NULL REFERENCES resources,
    user_id     bigint NOT NULL REFERENCES users,
    text        text NOT NULL CHECK (text <> ''),
    at          timestamptz NOT NULL
);
CREATE INDEX ON comments (resource_id);

-- A row means that a look at the live page was asked for, or a picture handed in.
CREATE TABLE thumbnails (
    resource_id bigint PRIMARY KEY REFERENCES resources ON DELETE CASCADE,
    picture_id  bigint REFERENCES uploads,
    -- What the picture shows, and since when. Readers get it as they would such a capture.
    url         text NOT NULL DEFAULT '',
    taken_at    timestamptz,
    -- Null unless a look is under way.
    asked_at    timestamptz,
    failed      boolean NOT NULL DEFAULT false
);

CREATE TABLE liveness (
    seed_id    bigint PRIMARY KEY REFERENCES seeds ON DELETE CASCADE,
    state      text NOT NULL DEFAULT 'unknown' CHECK (state IN ('unknown', 'up', 'moved', 'gone')),
    -- The last try, which becomes the state once it has been seen often enough.
    finding    jsonb NOT NULL DEFAULT '{}',
    tries      integer NOT NULL DEFAULT 0,
    -- Names the trouble that the curator was last asked about.
    asked      text NOT NULL DEFAULT '',
    answered   boolean NOT NULL DEFAULT true,
    checked_at timestamptz,
    -- Keeps other workers off a seed that is being checked.
    held_until timestamptz
);
CREATE INDEX ON liveness (seed_id) WHERE NOT answered;

-- The inbox: what readers and publishers sent from the portal.
CREATE TABLE nominations (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    token_hash  bytea NOT NULL UNIQUE,
    url         text NOT NULL,
    title       text NOT NULL,
    reason      text NOT NULL,
    proposer    text NOT NULL CHECK (proposer IN ('publisher', 'reader')),
    name        text NOT NULL,
    email       text NOT NULL,
    lang        text NOT NULL,
    at          timestamptz NOT NULL,
    state       text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'taken', 'dismissed')),
    resource_id bigint REFERENCES resources CHECK ((resource_id IS NOT NULL) = (state = 'taken')),
    -- What the nominator may read of a dismissal.
    answer      text NOT NULL DEFAULT '',
    letter_id   bigint REFERENCES mail
);
CREATE INDEX ON nominations (state, id);
CREATE INDEX ON nominations (resource_id);

CREATE TABLE collections (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    parent_id      bigint REFERENCES collections CHECK (parent_id <> id),
    title_cs       text NOT NULL,
    title_en       text NOT NULL,
    description_cs text NOT NULL,
    description_en text NOT NULL,
    starts_on      date,
    ends_on        date CHECK (ends_on >= starts_on),
    picture_id     bigint REFERENCES uploads,
    search         text NOT NULL,
    version        bigint NOT NULL DEFAULT 1,
    CHECK (title_cs <> '' OR title_en <> '')
);
CREATE INDEX ON collections (parent_id);

CREATE TABLE collection_files (
    collection_id bigint NOT NULL REFERENCES collections,
    upload_id     bigint PRIMARY KEY REFERENCES uploads ON DELETE CASCADE
);
CREATE INDEX ON collection_files (collection_id);

-- A member is a resource, or a seed of the collection's own.
CREATE TABLE collection_members (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    collection_id bigint NOT NULL REFERENCES collections ON DELETE CASCADE,
    resource_id   bigint REFERENCES resources,
    url           text,
    scope         text CHECK (scope IN ('page', 'prefix', 'host', 'domain')),
    key           text COLLATE "C",
    covering_keys text[],
    CHECK (num_nulls(url, scope, key, covering_keys) = CASE WHEN resource_id IS NULL THEN 0 ELSE 4 END),
    UNIQUE (resource_id, collection_id),
    UNIQUE (collection_id, key)
);
CREATE INDEX ON collection_members (collection_id, id);
CREATE INDEX ON collection_members USING gin (covering_keys);

-- Each member with the resource that it is, or else the narrowest that it lies in.
CREATE VIEW collection_links AS
SELECT m.id, m.collection_id, m.url, m.scope, coalesce(m.resource_id, (
    SELECT s.resource_id FROM seeds s WHERE s.scope_key = ANY(m.covering_keys)
    ORDER BY s.key = m.key DESC, s.scope = 'domain', length(s.scope_key) DESC, s.id
    LIMIT 1
), 0)::bigint AS resource_id
FROM collection_members m;

CREATE TABLE saved_views (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id bigint NOT NULL REFERENCES users,
    name    text COLLATE czech NOT NULL CHECK (name <> ''),
    -- The query of the list's address.
    query   text NOT NULL,
    shared  boolean NOT NULL,
    UNIQUE (user_id, name)
);
