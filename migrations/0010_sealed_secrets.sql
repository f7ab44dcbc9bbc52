-- Games, tournaments and letters have new JSON fields, among them a game's rule set.

-- Secrets are now sealed, under a key that is kept elsewhere. The arbiter seals those that earlier
-- releases left in plain text when it first starts, as that takes the key.

-- One row, once that is done. Only the right key opens `proof`.
CREATE TABLE seal (
    proof    BLOB NOT NULL,
    -- The file has been rewritten since, so that no plain text is left in its unused space.
    is_wiped INTEGER NOT NULL
) STRICT;

-- One row for each game with an open round. It is empty if it was given up with a lost key.
CREATE TABLE secrets (
    game   INTEGER PRIMARY KEY REFERENCES games,
    sealed BLOB NOT NULL -- JSON Secrets
) STRICT;

-- Where one of these is set, it takes the place of the JSON column, which is then empty.
ALTER TABLE outbox ADD COLUMN sealed BLOB;
ALTER TABLE held ADD COLUMN sealed BLOB;
ALTER TABLE held ADD COLUMN message TEXT; -- its id in `seen`

CREATE TABLE secret_bookmarks (
    platform TEXT NOT NULL,
    key      TEXT NOT NULL,
    sealed   BLOB NOT NULL,
    PRIMARY KEY (platform, key)
) STRICT;

-- Of a caller who asked to be forgotten, until the call is closed: an HMAC-SHA256 of the account's
-- id, under a random key that is that row's alone.
ALTER TABLE calls ADD COLUMN hash BLOB;
ALTER TABLE calls ADD COLUMN key BLOB;

-- A real game that isn't over, in which the computer has a seat or will get one back.
ALTER TABLE games ADD COLUMN has_computer INTEGER NOT NULL DEFAULT 0;
UPDATE games SET has_computer = 1
WHERE stage != 'over' AND server != '' AND instr(state, '"holder":"computer"');
CREATE INDEX games_with_computer ON games (opener) WHERE has_computer;

-- The games whose names may mention someone, so that `forget me` finds them.
CREATE INDEX games_with_mentions ON games (platform) WHERE instr(state, '@');

-- Entries now close by themselves, and each tournament that takes them must be given its day.
UPDATE tournaments SET due = 0 WHERE is_live;

-- A moderator could reopen a game that is over, so their hash outlasts its end.
ALTER TABLE forgotten ADD COLUMN is_moderator INTEGER NOT NULL DEFAULT 0;

-- A standing now says whether its rating was ever set, so those lines are worked in again.
UPDATE ledger SET stale = 1 WHERE game IS NULL;
