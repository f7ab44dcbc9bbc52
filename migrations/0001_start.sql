-- Times are milliseconds since 1970, UTC. Columns marked JSON hold the Rust type that is named.

-- "arbi", so that another program's database is never mistaken for one of these.
PRAGMA application_id = 1634886249;

-- The only place where anyone's identity is kept. Forgetting empties all but id and platform.
CREATE TABLE people (
    id        INTEGER PRIMARY KEY,
    platform  TEXT NOT NULL,
    user      TEXT,
    name      TEXT,
    inbox     TEXT,
    -- How far their private messages have been read, and from when to read if not at all.
    cursor    TEXT,
    since     INTEGER NOT NULL,
    reminders INTEGER NOT NULL DEFAULT 1,
    vacations TEXT, -- JSON Vacations
    UNIQUE (platform, user)
) STRICT;

CREATE TABLE games (
    id        INTEGER PRIMARY KEY,
    platform  TEXT NOT NULL,
    server    TEXT NOT NULL,
    -- The channel that it was opened in, or last relocated from.
    origin    TEXT NOT NULL,
    opener    INTEGER NOT NULL REFERENCES people,
    stage     TEXT NOT NULL CHECK (stage IN ('lobby', 'playing', 'counting', 'over')),
    -- The last outage that it has been compensated for.
    excused   INTEGER NOT NULL,
    -- When it was found unreadable, if it was.
    set_aside INTEGER,
    state     TEXT NOT NULL -- JSON Game, with the pending moves
) STRICT;
CREATE INDEX games_by_server ON games (platform, server, stage);
CREATE INDEX lobbies_by_opener ON games (opener) WHERE stage = 'lobby';

-- One row for each game that isn't over.
CREATE TABLE timers (
    game     INTEGER PRIMARY KEY REFERENCES games,
    platform TEXT NOT NULL,
    due      INTEGER NOT NULL,
    -- Messages may have been sent to it that the arbiter never got.
    unread   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX timers_by_due ON timers (platform, due);
CREATE INDEX timers_unread ON timers (platform, due) WHERE unread;

-- A channel belongs to the game that was put in it last.
CREATE TABLE rooms (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game     INTEGER NOT NULL REFERENCES games,
    room     TEXT NOT NULL CHECK (room IN ('main', 'black', 'white')),
    platform TEXT NOT NULL,
    title    TEXT NOT NULL,
    -- NULL until the thread has been opened.
    channel  TEXT,
    cursor   TEXT,
    since    INTEGER NOT NULL,
    UNIQUE (game, room)
) STRICT;
CREATE INDEX rooms_by_channel ON rooms (platform, channel);

-- Everyone who has, or has had, a seat.
CREATE TABLE members (
    person INTEGER NOT NULL REFERENCES people,
    game   INTEGER NOT NULL REFERENCES games,
    seated INTEGER NOT NULL,
    PRIMARY KEY (person, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_game ON members (game);

-- Round 0 is the starting position, and has no details.
CREATE TABLE rounds (
    game     INTEGER NOT NULL REFERENCES games,
    number   INTEGER NOT NULL,
    position TEXT NOT NULL,
    details  TEXT, -- JSON Resolved
    PRIMARY KEY (game, number)
) STRICT;

CREATE TABLE log (
    id     INTEGER PRIMARY KEY,
    game   INTEGER NOT NULL REFERENCES games,
    at     INTEGER NOT NULL,
    text   TEXT NOT NULL, -- JSON Text
    -- Someone's own words are kept apart, so that they can be forgotten.
    author INTEGER REFERENCES people,
    words  TEXT
) STRICT;
CREATE INDEX log_by_game ON log (game);

-- Messages that have been handled, without their text, so that a redelivery does nothing.
CREATE TABLE seen (
    platform TEXT NOT NULL,
    id       TEXT NOT NULL,
    sent     INTEGER NOT NULL,
    edited   INTEGER,
    -- Set if it was taken as a move.
    move     TEXT, -- JSON SeenMove
    PRIMARY KEY (platform, id)
) STRICT, WITHOUT ROWID;

-- Moves that came while their round's post was on its way. They are judged once it is up.
CREATE TABLE held (
    id      INTEGER PRIMARY KEY,
    game    INTEGER NOT NULL REFERENCES games,
    person  INTEGER NOT NULL REFERENCES people,
    inbound TEXT NOT NULL -- JSON Inbound
) STRICT;
CREATE INDEX held_by_game ON held (game);

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    lane     TEXT NOT NULL, -- JSON Lane
    created  INTEGER NOT NULL,
    letter   TEXT NOT NULL  -- JSON Letter
) STRICT;
CREATE INDEX outbox_by_lane ON outbox (platform, lane);

CREATE TABLE outages (
    id       INTEGER PRIMARY KEY,
    platform TEXT NOT NULL,
    began    INTEGER NOT NULL,
    ended    INTEGER NOT NULL,
    -- It ended with a start from a backup, so the games may have gone on during it.
    restored INTEGER NOT NULL
) STRICT;

CREATE TABLE bookmarks (
    platform TEXT NOT NULL,
    key      TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (platform, key)
) STRICT, WITHOUT ROWID;

-- Calls for a referee that are still open. One with no person was made by the arbiter.
CREATE TABLE calls (
    id      INTEGER PRIMARY KEY,
    game    INTEGER NOT NULL REFERENCES games,
    person  INTEGER REFERENCES people,
    at      INTEGER NOT NULL,
    reason  TEXT
) STRICT;
CREATE INDEX calls_by_game ON calls (game);

CREATE TABLE waiting (
    id       INTEGER PRIMARY KEY,
    platform TEXT NOT NULL,
    server   TEXT NOT NULL,
    rules    TEXT NOT NULL,
    person   INTEGER NOT NULL REFERENCES people,
    UNIQUE (platform, server, rules, person)
) STRICT;

CREATE TABLE ledger (
    id       INTEGER PRIMARY KEY,
    platform TEXT NOT NULL,
    server   TEXT NOT NULL,
    rules    TEXT NOT NULL,
    game     INTEGER UNIQUE REFERENCES games,
    entry    TEXT NOT NULL -- JSON Entry
) STRICT;
CREATE INDEX ledger_by_server ON ledger (platform, server, rules);
