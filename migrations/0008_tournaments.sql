-- A game's settings have a new JSON field for its tournament, and it can end in a forfeit.

CREATE TABLE tournaments (
    id       INTEGER PRIMARY KEY,
    platform TEXT NOT NULL,
    server   TEXT NOT NULL,
    -- The channel that it was opened in. Its games' threads are opened from there too.
    origin   TEXT NOT NULL,
    rules    TEXT NOT NULL,
    title    TEXT NOT NULL,
    -- NULL until its thread has been opened.
    channel  TEXT,
    -- Its last post was turned down, and the moderators have been told.
    is_lost  INTEGER NOT NULL DEFAULT 0,
    is_live  INTEGER NOT NULL DEFAULT 1,
    due      INTEGER,
    -- The last outage that it has been compensated for.
    excused  INTEGER NOT NULL DEFAULT 0,
    -- Who won it, if it is a championship.
    champion INTEGER REFERENCES people,
    state    TEXT NOT NULL DEFAULT '' -- JSON Tournament
) STRICT;
CREATE INDEX tournaments_by_server ON tournaments (platform, server, is_live);
CREATE INDEX tournaments_by_channel ON tournaments (platform, channel);
CREATE INDEX tournaments_by_due ON tournaments (platform, due) WHERE due NOT NULL;

-- Those who have a live tournament to leave.
CREATE TABLE entrants (
    person     INTEGER NOT NULL REFERENCES people,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    PRIMARY KEY (person, tournament)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_tournament ON entrants (tournament);

-- Games that have ended, or have had their result changed, since their tournament last looked.
CREATE TABLE new_results (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    game       INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (tournament, game)
) STRICT, WITHOUT ROWID;
