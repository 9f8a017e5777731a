-- AUTOINCREMENT, so that a token can never come to name a later account.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The three are NULL for a guest. name_key is the name without letter case or Unicode form.
    name TEXT,
    name_key TEXT UNIQUE,
    password_hash TEXT,
    created_at BIGINT NOT NULL
);

-- No foreign key: a token outlives its account, to be refused as "unknown user".
CREATE TABLE tokens (
    -- SHA-256 of the token.
    hash BLOB PRIMARY KEY,
    account_id INTEGER NOT NULL,
    -- Milliseconds since 1970, like every time here. NULL for a guest.
    expires_at BIGINT
) WITHOUT ROWID;
CREATE INDEX tokens_by_account ON tokens (account_id);

CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account_id INTEGER NOT NULL UNIQUE REFERENCES accounts (id) ON DELETE CASCADE,
    name_key TEXT NOT NULL UNIQUE,
    -- Raised by each new owner. A save must carry the current one.
    epoch BIGINT NOT NULL,
    record BLOB NOT NULL
);
