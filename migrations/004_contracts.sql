-- +goose Up

CREATE TABLE publishers (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name    text COLLATE czech NOT NULL CHECK (name <> ''),
    address text NOT NULL,
    note    text NOT NULL,
    search  text NOT NULL,
    version bigint NOT NULL DEFAULT 1
);
-- People pick a publisher by name.
CREATE UNIQUE INDEX publishers_name_key ON publishers (lower(name));

CREATE TABLE contacts (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    publisher_id bigint NOT NULL REFERENCES publishers,
    name         text COLLATE czech NOT NULL,
    email        text NOT NULL,
    phone        text NOT NULL
);
CREATE INDEX ON contacts (publisher_id);

CREATE TABLE contracts (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    publisher_id bigint NOT NULL REFERENCES publishers,
    state        text NOT NULL CHECK (state IN ('draft', 'signed', 'declined', 'terminated')),
    number       text UNIQUE,
    signed_on    date,
    -- Both days count, in the library's time zone.
    starts_on    date,
    ends_on      date CHECK (ends_on >= starts_on),
    note         text NOT NULL,
    -- When and why it was declined or terminated.
    closed_on    date CHECK ((closed_on IS NULL) = (state IN ('draft', 'signed'))),
    reason       text NOT NULL,
    search       text NOT NULL,
    version      bigint NOT NULL DEFAULT 1,
    CHECK (state IN ('draft', 'declined') OR (number, signed_on, starts_on) IS NOT NULL)
);
CREATE INDEX ON contracts (publisher_id);

CREATE TABLE contract_scopes (
    contract_id bigint NOT NULL REFERENCES contracts,
    position    integer NOT NULL,
    excluded    boolean NOT NULL,
    url         text NOT NULL,
    scope       scope_kind NOT NULL,
    key         text COLLATE "C" NOT NULL,
    PRIMARY KEY (contract_id, position)
);
CREATE INDEX ON contract_scopes (key);

-- A sequence would leave a gap when a signing rolls back.
CREATE TABLE contract_numbers (
    year integer PRIMARY KEY,
    last integer NOT NULL
);
