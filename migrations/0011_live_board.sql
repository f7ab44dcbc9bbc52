-- A held message can now come from the live board.

-- The end of the game's address on the live board: 96 random bits.
ALTER TABLE games ADD COLUMN address TEXT;
UPDATE games SET address = lower(hex(randomblob(12)));
CREATE UNIQUE INDEX games_by_address ON games (address);

-- The links that can still sign a browser in, and the browsers that are signed in.
CREATE TABLE sign_ins (
    id      INTEGER PRIMARY KEY,
    -- SHA-256 of the secret in the link or the cookie.
    hash    BLOB NOT NULL UNIQUE,
    kind    TEXT NOT NULL CHECK (kind IN ('link', 'browser')),
    person  INTEGER NOT NULL REFERENCES people,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX sign_ins_by_person ON sign_ins (person, kind);
