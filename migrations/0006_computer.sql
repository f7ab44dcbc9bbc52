-- A seat can now be the computer's, and a game has new JSON fields for that.

-- The computer has a move or the dead stones to work out, which it takes up again after a restart.
ALTER TABLE games ADD COLUMN thinking INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_thinking ON games (platform) WHERE thinking;

-- A practice game is on no server. It has no rows in `rooms` or `members`.
CREATE INDEX practice_games ON games (opener) WHERE server = '';

-- The lesson that someone has reached, until they finish or stop. `is_open` is 0 once they have
-- turned to practice, which then gets a bare move.
CREATE TABLE lessons (
    person  INTEGER PRIMARY KEY REFERENCES people,
    lesson  INTEGER NOT NULL,
    is_open INTEGER NOT NULL
) STRICT;
