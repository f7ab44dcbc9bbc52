-- Leavers stay listed while their tournament lasts, as they too may ask to be forgotten.
ALTER TABLE entrants ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO entrants
    SELECT people.id, tournaments.id, 1
    FROM tournaments, json_each(iif(json_valid(state), state, '{}'), '$.entrants')
    JOIN people ON people.id = value ->> 'person'
    WHERE is_live;

-- Entrants who asked to be forgotten, until the tournament ends: an HMAC-SHA256 of the account's
-- id, under a random key that is that row's alone.
CREATE TABLE forgotten_entrants (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    person     INTEGER NOT NULL REFERENCES people,
    hash       BLOB NOT NULL,
    key        BLOB NOT NULL,
    PRIMARY KEY (tournament, person)
) STRICT, WITHOUT ROWID;
