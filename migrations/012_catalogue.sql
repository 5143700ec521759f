-- +goose Up

CREATE TABLE library_settings (
    -- There is one row.
    id         boolean PRIMARY KEY DEFAULT true CHECK (id),
    details    jsonb NOT NULL DEFAULT '{}',
    logo       bytea,
    logo_type  text NOT NULL DEFAULT '',
    -- Where the sites were last served, for the commands that write addresses.
    portal_url text NOT NULL DEFAULT 'http://127.0.0.1:8081',
    replay_url text NOT NULL DEFAULT 'http://127.0.0.1:8082',
    version    bigint NOT NULL DEFAULT 1
);
INSERT INTO library_settings DEFAULT VALUES;

CREATE TABLE news (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Readers see it from this day on.
    day        date NOT NULL,
    title_cs   text NOT NULL,
    title_en   text NOT NULL CHECK (title_cs <> '' OR title_en <> ''),
    text_cs    text NOT NULL,
    text_en    text NOT NULL,
    changed_at timestamptz NOT NULL,
    version    bigint NOT NULL DEFAULT 1
);

CREATE TABLE subjects (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    scheme   text NOT NULL,
    code     text NOT NULL,
    -- The code above it, which a later import may bring. Empty at the top.
    parent   text NOT NULL DEFAULT '' CHECK (parent <> code),
    label_cs text NOT NULL,
    label_en text NOT NULL CHECK (label_cs <> '' OR label_en <> ''),
    udc      text NOT NULL DEFAULT '',
    ddc      text NOT NULL DEFAULT '',
    uri      text NOT NULL DEFAULT '',
    search   text NOT NULL,
    UNIQUE (scheme, code)
);
CREATE INDEX ON subjects (scheme, parent);

-- The top categories of the Czech Conspectus scheme. NOTICE has their source and licence.
INSERT INTO subjects (scheme, code, label_cs, label_en, search)
SELECT 'conspectus', code, cs, en,
    lower(regexp_replace(normalize(cs || ' ' || en, NFD), '[\u0300-\u036f]', '', 'g')) || ' conspectus:' || code
FROM (VALUES
    ('1', 'Antropologie, etnografie', 'Anthropology'),
    ('2', 'Biologické vědy', 'Biological sciences'),
    ('3', 'Divadlo, film, tanec', 'Performing arts'),
    ('4', 'Ekonomické vědy, obchod', 'Business and economics'),
    ('5', 'Filozofie a náboženství', 'Philosophy and religion'),
    ('6', 'Fyzika a příbuzné vědy', 'Physical sciences'),
    ('7', 'Geografie. Geologie. Vědy o Zemi', 'Geography and earth sciences'),
    ('8', 'Historie a pomocné historické vědy. Biografické studie', 'History and auxiliary sciences'),
    ('9', 'Hudba', 'Music'),
    ('10', 'Chemie. Krystalografie. Mineralogické vědy', 'Chemistry'),
    ('11', 'Jazyk, lingvistika, literární věda', 'Language, linguistics and literature'),
    ('12', 'Knihovnictví, informatika, všeobecné, referenční literatura', 'Library science, generalities and references'),
    ('13', 'Matematika', 'Mathematics'),
    ('14', 'Lékařství', 'Medicine'),
    ('15', 'Politické vědy (Politologie, politika, veřejná správa, vojenství)', 'Political science'),
    ('16', 'Právo', 'Law'),
    ('17', 'Psychologie', 'Psychology'),
    ('18', 'Sociologie', 'Sociology'),
    ('19', 'Technika, technologie, inženýrství', 'Engineering and technology'),
    ('20', 'Tělesná výchova a sport. Rekreace', 'Physical education and recreation'),
    ('21', 'Umění, architektura', 'Art and architecture'),
    ('22', 'Výchova a vzdělávání', 'Education'),
    ('23', 'Výpočetní technika', 'Computer sciences'),
    ('24', 'Zemědělství', 'Agriculture'),
    ('25', 'Beletrie', 'Beletry'),
    ('26', 'Literatura pro děti a mládež', 'Children''s literature')
) AS top (code, cs, en);

ALTER TABLE records
    ALTER resource_id DROP NOT NULL,
    ADD collection_id bigint UNIQUE REFERENCES collections ON DELETE CASCADE,
    ADD CHECK (num_nulls(resource_id, collection_id) = 1),
    ADD name text COLLATE "C" NOT NULL UNIQUE GENERATED ALWAYS AS (
        coalesce('resource/' || resource_id::text, 'collection/' || collection_id::text)
    ) STORED,
    ADD subjects   bigint[] NOT NULL DEFAULT '{}',
    -- Digests of the values that are not to be suggested again.
    ADD dismissed  text[] NOT NULL DEFAULT '{}',
    ADD complete   boolean NOT NULL DEFAULT false,
    ADD created_at timestamptz,
    DROP CONSTRAINT records_state_check,
    ADD CONSTRAINT records_state_check CHECK (state IN ('draft', 'published', 'withdrawn'));
UPDATE records SET created_at = changed_at;
ALTER TABLE records ALTER created_at SET NOT NULL;
CREATE INDEX ON records USING gin (subjects);

CREATE TABLE record_versions (
    record_id  bigint NOT NULL REFERENCES records ON DELETE CASCADE,
    version    bigint NOT NULL,
    state      text NOT NULL,
    statements jsonb NOT NULL,
    subjects   bigint[] NOT NULL,
    actor      text NOT NULL,
    at         timestamptz NOT NULL,
    PRIMARY KEY (record_id, version)
);
INSERT INTO record_versions SELECT id, version, state, statements, subjects, '@system', changed_at FROM records;

-- The keywords and publishers by which readers browse.
CREATE TABLE record_terms (
    record_id bigint NOT NULL REFERENCES records ON DELETE CASCADE,
    element   text NOT NULL,
    -- The label in lower case.
    key       text COLLATE czech NOT NULL,
    label     text NOT NULL,
    PRIMARY KEY (record_id, element, key)
);
CREATE INDEX ON record_terms (element, key);
INSERT INTO record_terms
SELECT r.id, s.element, lower(s.text COLLATE czech), s.text
FROM records r, jsonb_to_recordset(r.statements) AS s (element text, text text)
WHERE s.element IN ('subject', 'publisher') AND length(s.text) <= 300
ON CONFLICT DO NOTHING;

-- Each record that readers could ever see. A row outlives its record, so that
-- harvesters learn of the deletion.
CREATE TABLE publications (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text COLLATE "C" NOT NULL UNIQUE,
    visible      boolean NOT NULL,
    -- A digest of all that an export says, by which a change is noticed.
    digest       text NOT NULL,
    sets         text[] NOT NULL,
    -- All that it ever lay in, whose harvesters must learn of its deletion.
    ever_sets    text[] NOT NULL,
    published_at timestamptz NOT NULL,
    stamped_at   timestamptz NOT NULL
);
CREATE INDEX ON publications (stamped_at);

-- A row says that publications may be out of date from a day on: in what is
-- hidden, or in any computed fact. Rows are only added, so no writer waits.
CREATE TABLE publication_doubts (
    matter text NOT NULL CHECK (matter IN ('hiding', 'facts')),
    due_on date NOT NULL DEFAULT '-infinity'
);
INSERT INTO publication_doubts (matter) VALUES ('hiding'), ('facts');

-- +goose StatementBegin
CREATE FUNCTION doubt_publications() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO publication_doubts (matter) SELECT unnest(TG_ARGV);
    RETURN NULL;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON takedowns
    EXECUTE FUNCTION doubt_publications('hiding', 'facts');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON seeds
    EXECUTE FUNCTION doubt_publications('hiding', 'facts');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON records
    EXECUTE FUNCTION doubt_publications('hiding');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON contracts
    EXECUTE FUNCTION doubt_publications('facts');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON holdings
    EXECUTE FUNCTION doubt_publications('facts');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON collections
    EXECUTE FUNCTION doubt_publications('facts');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON collection_members
    EXECUTE FUNCTION doubt_publications('facts');
CREATE TRIGGER doubt AFTER INSERT OR UPDATE OR DELETE ON subjects
    EXECUTE FUNCTION doubt_publications('facts');
-- A first capture can lie in a takedown's period, and so hide a record.
CREATE TRIGGER doubt AFTER INSERT OR DELETE ON archive_files
    EXECUTE FUNCTION doubt_publications('hiding');

-- +goose StatementBegin
CREATE FUNCTION outdate_publications() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE publications SET digest = 'outdated' WHERE visible;
    INSERT INTO publication_doubts (matter) VALUES ('facts');
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- These settings stand in every exported record.
CREATE TRIGGER outdate AFTER UPDATE ON library_settings FOR EACH ROW
    WHEN (OLD.portal_url <> NEW.portal_url OR OLD.replay_url <> NEW.replay_url
        OR coalesce(OLD.details->>'marc_code', '') <> coalesce(NEW.details->>'marc_code', '')
        OR coalesce(OLD.details->>'marc_country', '') <> coalesce(NEW.details->>'marc_country', '')
        OR coalesce(OLD.details->>'marc_lang', '') <> coalesce(NEW.details->>'marc_lang', ''))
    EXECUTE FUNCTION outdate_publications();
