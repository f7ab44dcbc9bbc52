//! A game in a link's fragment. `docs/links.md` has the format. Old links must always open.

use super::BotPlatform;
use super::bits::{BITS_PER_LETTER, Bits, bits_for};
use super::earlier::{Earlier, Positions};
use game::record::{Heading, Record, Replay};
use game::time::Time;
use game::{Compensation, Resolved, RuleSet, Table, first_to_move};
use rules::{Colour, Colours, Move, Point, Position, Seat, Team};

const VERSION: u32 = 1;
/// A link stores an index into each of these lists, so new entries must go at the end.
const STAGES: [&str; 5] = ["", "lobby", "playing", "counting", "over"];
const ENDINGS: [&str; 6] = ["", "count", "resignation", "time", "tie", "void"];
const MOST_KOMI: f64 = 625.0;
const MOST_NAME_CHARS: usize = 60;

pub(super) type Moves = Vec<(Seat, Move)>;

/// What a link says. It is made from the table and the resolved rounds, so no pending move can be in it.
pub struct LinkedGame {
    heading: Heading,
    platform: Option<BotPlatform>,
    seats: Vec<Seat>,
    rules: RuleSet,
    /// Play stops when a position has stood this many times. 0 if unknown.
    stops_at: u32,
    compensation: Compensation,
    /// Set only if the page couldn't work it out from the last move or the stones.
    to_move: Option<Team>,
    /// How many rounds were played before `start`.
    first: u32,
    start: Position,
    rounds: Vec<Moves>,
    /// The stones that an SGF file sets after a round.
    edits: Vec<(usize, Vec<(Point, Colours)>)>,
    locks: Moves,
    dead: Vec<Point>,
    /// When the marks last changed, while the game is being counted.
    marked: Option<Time>,
    earlier: Earlier,
}

impl LinkedGame {
    pub fn of_record(record: &Record, replay: &Replay) -> LinkedGame {
        let mut dead = record.claims.dead.clone().unwrap_or_default();
        dead.retain(|&point| !replay.position().at(point).is_empty());
        dead.sort_unstable();
        dead.dedup();
        LinkedGame {
            heading: record.heading.clone(),
            platform: None,
            seats: record.seats.clone(),
            rules: record.rules(),
            stops_at: record.claims.repeats.unwrap_or(0),
            compensation: record.compensation(),
            to_move: replay
                .takes_turns
                .then(|| record.to_move())
                .filter(|&it| it != guessed_to_move(record.rounds.last(), replay.position())),
            first: record.rounds_before,
            start: record.start.clone(),
            rounds: record.rounds.clone(),
            edits: record.changes_by_hand(replay),
            locks: Vec::new(),
            dead,
            marked: None,
            earlier: Earlier::unknown_before(record.rounds_before),
        }
    }

    /// With all the game's rounds.
    pub fn of_table(
        table: &Table,
        rounds: &[Resolved],
        heading: Heading,
        platform: Option<BotPlatform>,
    ) -> LinkedGame {
        LinkedGame::of_latest(table, rounds, &Positions::of(table, rounds), heading, platform)
    }

    fn of_latest(
        table: &Table,
        latest: &[Resolved],
        positions: &Positions,
        heading: Heading,
        platform: Option<BotPlatform>,
    ) -> LinkedGame {
        let (settings, first) = (&table.settings, table.rounds_played - latest.len() as u32);
        let locks = table
            .round()
            .iter()
            .flat_map(|round| &round.locks)
            .map(|(&seat, it)| (seat, it.play))
            .collect();
        LinkedGame {
            heading,
            platform,
            seats: settings.seats.clone(),
            rules: settings.rules,
            stops_at: settings.repeats,
            compensation: settings.compensation(),
            to_move: table.turns.map(|turns| turns.team).filter(|&it| {
                it != guessed_to_move(latest.last().map(|it| &it.moves), &table.position)
            }),
            first,
            start: positions.history.after(first).expect("it has every position").clone(),
            rounds: latest.iter().map(|round| round.moves.clone()).collect(),
            edits: Vec::new(),
            locks,
            dead: table.dead(),
            marked: table.marked_at(),
            earlier: positions.before(first),
        }
    }

    /// A fragment with as many of the latest rounds as fit. The position and the last round are
    /// always in it, and if even they don't fit, the players' names are left out.
    pub fn fragment_within(
        room: usize,
        table: &Table,
        rounds: &[Resolved],
        heading: &Heading,
        platform: Option<BotPlatform>,
    ) -> String {
        let positions = Positions::of(table, rounds);
        let latest = |count: usize| {
            let latest = &rounds[rounds.len() - count..];
            LinkedGame::of_latest(table, latest, &positions, heading.clone(), platform)
        };
        let (round_bits, fewest) = (latest(0).round_bits(), rounds.len().min(1));
        let mut count = (room * BITS_PER_LETTER / round_bits).clamp(fewest, rounds.len());
        loop {
            let mut game = latest(count);
            let fragment = game.fragment();
            if fragment.len() <= room {
                return fragment;
            } else if count == fewest {
                game.heading.players.clear();
                return game.fragment();
            }
            let too_many = (fragment.len() - room) * BITS_PER_LETTER / round_bits;
            count = count.saturating_sub(too_many.max(1)).max(fewest);
        }
    }

    pub fn fragment(&self) -> String {
        let (mut bits, size) = (Bits::default(), self.start.size());
        self.write_heading(&mut bits);
        bits.number(self.first.into());
        size.points().for_each(|point| self.write_stone(&mut bits, self.start.at(point)));
        bits.list(&self.rounds, |bits, moves| self.write_round(bits, moves));
        bits.list(&self.edits, |bits, (round, stones)| {
            bits.number(*round as u64);
            bits.list(stones, |bits, &(point, colours)| {
                bits.choice(size.index(point), size.area());
                self.write_stone(bits, colours);
            });
        });
        bits.list(&self.locks, |bits, &lock| self.write_seat_and_move(bits, lock));
        bits.list(&self.dead, |bits, &point| bits.choice(size.index(point), size.area()));
        bits.list(&self.earlier.repeats, |bits, (repeat, moves)| {
            bits.number(repeat.round.into());
            bits.number(repeat.time.into());
            bits.list(moves, |bits, &play| self.write_seat_and_move(bits, play));
        });
        // Only the page adds a variation.
        bits.flag(false);
        self.write_tail(&mut bits);

        let (letters, mut checksum) = (bits.letters(), flate2::Crc::new());
        checksum.update(letters.as_bytes());
        format!("{VERSION}.{letters}.{:08x}", checksum.sum())
    }

    /// The fields after the side to move are left out if all are 0, as missing fields read as 0.
    fn write_tail(&self, bits: &mut Bits) {
        let numbers = [
            self.compensation.handicap.into(),
            minutes(self.marked),
            self.earlier.stones_below as u64,
            self.earlier.has_all_repeats.into(),
        ];
        let has_numbers = numbers.iter().any(|&number| number > 0);
        if has_numbers || self.to_move.is_some() {
            bits.put(self.to_move.map_or(0, |team| team as usize + 1), 2);
        }
        numbers.into_iter().filter(|_| has_numbers).for_each(|number| bits.number(number));
    }

    fn write_heading(&self, bits: &mut Bits) {
        let (heading, size) = (&self.heading, self.start.size());
        let place = |names: &[&str], name: &str| {
            names.iter().position(|it| *it == name).unwrap_or(0) as u64
        };
        bits.put(size.width().into(), 5);
        bits.put(size.height().into(), 5);
        bits.list(&self.seats, |bits, &seat| write_seat(bits, seat));
        bits.flag(self.rules.takes_turns());
        bits.flag(!self.rules.has_second_colours());
        bits.number(self.stops_at.into());
        bits.number(((self.compensation.points().min(MOST_KOMI) + MOST_KOMI) * 2.0) as u64);
        bits.number(self.platform.map_or(0, |platform| platform as u64));
        bits.number(heading.game);
        bits.number(place(&STAGES, &heading.stage));
        bits.number(place(&ENDINGS, &heading.ending));
        bits.put(heading.winner.map_or(0, |team| team as usize + 1), 2);
        bits.number(minutes(heading.deadline));
        let players =
            self.seats.iter().map(|seat| heading.players.get(seat).map_or("", String::as_str));
        for name in [heading.name.as_str()].into_iter().chain(players) {
            bits.text(&name.chars().take(MOST_NAME_CHARS).collect::<String>());
        }
    }

    /// Most stones are one seat's, and are written as that seat.
    fn write_stone(&self, bits: &mut Bits, colours: Colours) {
        bits.flag(!colours.is_empty());
        if colours.is_empty() {
            return;
        }
        let seat = self.seats.iter().position(|seat| seat.colours() == colours);
        bits.choice(seat.map_or(0, |seat| seat + 1), self.seats.len() + 1);
        if seat.is_none() {
            Colour::ALL.iter().rev().for_each(|&colour| bits.flag(colours.contains(colour)));
        }
    }

    fn round_bits(&self) -> usize {
        let (seats, one_move) = (self.seats.len(), bits_for(self.start.size().area() + 2));
        if self.rules.takes_turns() { bits_for(seats) + one_move } else { seats * one_move }
    }

    fn write_round(&self, bits: &mut Bits, moves: &Moves) {
        if self.rules.takes_turns() {
            return moves.iter().for_each(|&turn| self.write_seat_and_move(bits, turn));
        }
        for seat in &self.seats {
            self.write_move(bits, moves.iter().find(|(mover, _)| mover == seat).map(|it| it.1));
        }
    }

    fn write_seat_and_move(&self, bits: &mut Bits, (seat, play): (Seat, Move)) {
        bits.choice(self.seats.iter().take_while(|it| **it != seat).count(), self.seats.len());
        self.write_move(bits, Some(play));
    }

    fn write_move(&self, bits: &mut Bits, play: Option<Move>) {
        let size = self.start.size();
        let value = match play {
            None => 0,
            Some(Move::Pass) => 1,
            Some(Move::Play(point)) => 2 + size.index(point),
        };
        bits.choice(value, size.area() + 2);
    }
}

fn guessed_to_move(last: Option<&Moves>, position: &Position) -> Team {
    let last = last.and_then(|moves| moves.first());
    last.map_or_else(|| first_to_move(position), |(seat, _)| seat.team().other())
}

fn write_seat(bits: &mut Bits, seat: Seat) {
    let team = seat.team();
    let coloured = Colour::seconds().map(|colour| Seat::new(team, colour));
    let kinds: Vec<_> =
        coloured.chain((1..=Seat::MAX_PER_TEAM).map(|turn| Seat::plain(team, turn))).collect();
    bits.flag(team == Team::White);
    bits.choice(kinds.iter().take_while(|kind| **kind != Some(seat)).count(), kinds.len());
}

fn minutes(time: Option<Time>) -> u64 {
    time.map_or(0, |time| time.millis().max(0) as u64 / 60_000)
}
