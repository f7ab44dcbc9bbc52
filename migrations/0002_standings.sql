-- Games, rounds, letters and ledger lines have new JSON fields too, which release 0.1 would strip.

-- A round that is taken back now stays in `rounds`. Its number becomes minus the game's revision.

-- No command should have to go through the games that are over, or through a whole table.
ALTER TABLE members ADD COLUMN live INTEGER NOT NULL DEFAULT 0; -- seated, and the game isn't over
UPDATE members SET live = 1 WHERE seated AND game IN (SELECT game FROM timers);
CREATE INDEX live_seats ON members (person, game) WHERE live;

ALTER TABLE games ADD COLUMN offers_seat TEXT; -- its rules, while a seat in it is on offer
UPDATE games SET offers_seat = iif(instr(state, '"classic":null'), 'fractional', 'classic')
WHERE stage IN ('playing', 'counting')
  AND (instr(state, '"holder":"empty"') OR instr(state, '"holder":{"substitute"'));
CREATE INDEX games_with_offers ON games (platform, server, offers_seat) WHERE offers_seat NOT NULL;

DROP INDEX games_by_server;
CREATE INDEX live_games ON games (platform, server) WHERE stage != 'over';
CREATE INDEX games_set_aside ON games (platform) WHERE set_aside NOT NULL;
-- Such a game is only a number, under which an imported record's rounds are being stored.
CREATE INDEX games_reserved ON games (platform) WHERE excused < 0;
CREATE INDEX calls_by_person ON calls (person);
CREATE INDEX held_by_person ON held (person, game);
CREATE INDEX waiting_by_person ON waiting (person);
CREATE INDEX log_by_author ON log (author) WHERE words NOT NULL;

-- Whose move a message was taken as, so that `forget me` finds it.
ALTER TABLE seen ADD COLUMN mover INTEGER;
UPDATE seen SET mover = move ->> 'person' WHERE json_valid(move);
CREATE INDEX seen_by_mover ON seen (mover) WHERE mover NOT NULL;

-- Everything sent to the game before this has been read. `seen` is kept back to the earliest.
ALTER TABLE timers ADD COLUMN read_to INTEGER NOT NULL DEFAULT 0;
CREATE INDEX timers_by_reading ON timers (platform, read_to);

-- A letter that can't be read stays, for `arbiter check` to find, and is passed over.
ALTER TABLE outbox ADD COLUMN set_aside INTEGER NOT NULL DEFAULT 0;

-- The first word of each @name in a log line's `words`, so that `forget me` finds it.
-- Older lines are under '@', which every search includes.
CREATE TABLE mentions (
    word TEXT NOT NULL,
    line INTEGER NOT NULL REFERENCES log,
    PRIMARY KEY (word, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_line ON mentions (line);
INSERT INTO mentions SELECT '@', id FROM log WHERE instr(words, '@');

-- Who has been told of an empty seat, until the game ends.
CREATE TABLE offers (
    game   INTEGER NOT NULL REFERENCES games,
    seat   TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (game, seat, person)
) STRICT, WITHOUT ROWID;

-- Players who asked to be forgotten, until the game ends: an HMAC-SHA256 of the account's id,
-- under a random key that is that game's alone.
CREATE TABLE forgotten (
    game   INTEGER NOT NULL REFERENCES games,
    hash   BLOB NOT NULL,
    key    BLOB NOT NULL,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (game, hash)
) STRICT, WITHOUT ROWID;

-- The standings after a stale line have yet to be worked out. So has its entry, if that is null.
ALTER TABLE ledger ADD COLUMN stale INTEGER NOT NULL DEFAULT 1;
CREATE INDEX stale_lines ON ledger (platform) WHERE stale;
DROP INDEX ledger_by_server;
CREATE INDEX stale_lines_by_list ON ledger (platform, server, rules) WHERE stale;

-- One for each server and rule set.
CREATE TABLE rating_lists (
    id       INTEGER PRIMARY KEY,
    platform TEXT NOT NULL,
    server   TEXT NOT NULL,
    rules    TEXT NOT NULL,
    players  INTEGER NOT NULL DEFAULT 0, -- its rows in `leaders`
    UNIQUE (platform, server, rules)
) STRICT;
INSERT INTO rating_lists (platform, server, rules) SELECT DISTINCT platform, server, rules FROM ledger;

-- Where a person stood after each ledger line that they are in.
CREATE TABLE standings (
    person   INTEGER NOT NULL REFERENCES people,
    list     INTEGER NOT NULL REFERENCES rating_lists,
    line     INTEGER NOT NULL,
    standing TEXT NOT NULL, -- JSON Standing
    PRIMARY KEY (person, list, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_line ON standings (line);

-- The latest of those, for everyone who hasn't been forgotten.
CREATE TABLE leaders (
    person   INTEGER NOT NULL REFERENCES people,
    list     INTEGER NOT NULL REFERENCES rating_lists,
    rating   INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    standing TEXT NOT NULL, -- JSON Standing
    PRIMARY KEY (person, list)
) STRICT, WITHOUT ROWID;
CREATE INDEX leaders_in_order ON leaders (list, rating DESC, wins DESC, person);

CREATE TRIGGER leader_added AFTER INSERT ON leaders BEGIN
    UPDATE rating_lists SET players = players + 1 WHERE id = new.list;
END;
CREATE TRIGGER leader_removed AFTER DELETE ON leaders BEGIN
    UPDATE rating_lists SET players = players - 1 WHERE id = old.list;
END;
