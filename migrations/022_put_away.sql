-- +goose Up

-- A harvest that is put away keeps its definition and runs, but is neither listed nor scheduled.
ALTER TABLE harvests ADD put_away boolean NOT NULL DEFAULT false;
