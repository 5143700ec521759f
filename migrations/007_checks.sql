-- +goose Up

CREATE TABLE checks (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    result_id bigint NOT NULL REFERENCES results,
    verdict   text NOT NULL CHECK (verdict IN ('pass', 'review', 'fail')),
    comment   text NOT NULL,
    user_id   bigint REFERENCES users,
    at        timestamptz NOT NULL
);
CREATE INDEX ON checks (result_id, id);
