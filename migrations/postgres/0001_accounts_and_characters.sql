-- The same tables as in ../sqlite, where their columns are explained.
CREATE TABLE accounts (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name TEXT,
    name_key TEXT UNIQUE,
    password_hash TEXT,
    created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
    hash BYTEA PRIMARY KEY,
    account_id BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX tokens_by_account ON tokens (account_id);

-- Every save rewrites a row. Spare room in the page lets that happen without touching the indexes.
CREATE TABLE characters (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id BIGINT NOT NULL UNIQUE REFERENCES accounts (id) ON DELETE CASCADE,
    name_key TEXT NOT NULL UNIQUE,
    epoch BIGINT NOT NULL,
    record BYTEA NOT NULL
) WITH (fillfactor = 70);
