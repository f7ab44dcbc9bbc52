//! A game in a link's fragment. `docs/links.md` has the format. Old links must always open.

use super::BotPlatform;
use super::bits::Bits;
use super::earlier::{Earlier, Positions};
use game::record::{Heading, Record, Replay};
use game::time::Time;
use game::{Compensation, Resolved, RuleSet, Table, first_to_move};
use rules::{Collision, Colour, Colours, Move, Point, Position, Seat, Team};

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
    /// For a crowd, just the two teams: its names and seats wouldn't fit in a link.
    seats: Vec<Seat>,
    rules: RuleSet,
    collision: Collision,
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
            seats: linked_seats(record.rules(), &record.seats),
            rules: record.rules(),
            collision: record.collision(),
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
            seats: linked_seats(settings.rules, &settings.seats),
            rules: settings.rules,
            collision: settings.collision,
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
        // No round is shorter than a letter, so no more than `room` of them can fit.
        let (fewest, most) = (rounds.len().min(1), rounds.len().min(room));
        let counts = Vec::from_iter(fewest..=most);
        let fitting = counts.partition_point(|&count| latest(count).fragment().len() <= room);
        let mut game = latest(counts[..fitting].last().copied().unwrap_or(fewest));
        if fitting == 0 {
            game.heading.players.clear();
        }
        game.fragment()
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
        format!("{}.{letters}.{:08x}", self.version(), checksum.sum())
    }

    /// The lowest that can hold the game, so that a page published earlier opens all that it can.
    fn version(&self) -> u8 {
        let is_past_ten = |seat: &Seat| seat.number() > Some(Seat::MAX_PER_TEAM);
        let is_crowded = self.rules.is_for_a_crowd() || self.seats.iter().any(is_past_ten);
        if is_crowded || self.start.size().is_large() { 2 } else { 1 }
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
        let is_first = self.version() == 1;
        let (side_bits, most_numbered) =
            if is_first { (5, Seat::MAX_PER_TEAM) } else { (6, u8::MAX) };
        bits.put(size.width().into(), side_bits);
        bits.put(size.height().into(), side_bits);
        bits.list(&self.seats, |bits, &seat| write_seat(bits, seat, most_numbered));
        bits.flag(self.rules.takes_turns());
        bits.flag(self.rules.takes_turns() && !self.rules.has_second_colours());
        if !is_first {
            bits.put(if self.rules.is_for_a_crowd() { self.collision as usize + 1 } else { 0 }, 2);
        }
        bits.number(self.stops_at.into());
        bits.number(((self.compensation.points().min(MOST_KOMI) + MOST_KOMI) * 2.0) as u64);
        bits.number(self.platform.map_or(0, |platform| platform as u64));
        bits.number(heading.game);
        bits.number(place(&STAGES, &heading.stage));
        bits.number(place(&ENDINGS, &heading.ending));
        bits.put(heading.winner.map_or(0, |team| team as usize + 1), 2);
        bits.number(minutes(heading.deadline));
        let player = |seat: &Seat| heading.players.get(seat).filter(|_| self.rules.has_set_seats());
        let players = self.seats.iter().map(|seat| player(seat).map_or("", String::as_str));
        for name in [heading.name.as_str()].into_iter().chain(players) {
            bits.text(&name.chars().take(MOST_NAME_CHARS).collect::<String>());
        }
    }

    /// Most stones are one seat's, and are written as that seat.
    fn write_stone(&self, bits: &mut Bits, colours: Colours) {
        if self.rules.is_for_a_crowd() {
            return bits.put(colours.teams().map(|team| 1 << team as usize).sum(), 2);
        }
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

    fn write_round(&self, bits: &mut Bits, moves: &Moves) {
        if self.rules.takes_turns() {
            return moves.iter().for_each(|&turn| self.write_seat_and_move(bits, turn));
        } else if self.rules.is_for_a_crowd() {
            let by_team =
                |&(seat, play): &(Seat, Move)| (Seat::ORDINARY[seat.team() as usize], play);
            let mut moves = Vec::from_iter(moves.iter().map(by_team));
            moves.sort_by_key(|&(seat, play)| (seat, play.point()));
            return bits.list(&moves, |bits, &play| self.write_seat_and_move(bits, play));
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

fn linked_seats(rules: RuleSet, seats: &[Seat]) -> Vec<Seat> {
    if rules.is_for_a_crowd() { &Seat::ORDINARY } else { seats }.to_vec()
}

fn write_seat(bits: &mut Bits, seat: Seat, most_numbered: u8) {
    let team = seat.team();
    let coloured = Colour::seconds().map(|colour| Seat::new(team, colour));
    let kinds: Vec<_> =
        coloured.chain((1..=most_numbered).map(|turn| Seat::plain(team, turn))).collect();
    bits.flag(team == Team::White);
    bits.choice(kinds.iter().take_while(|kind| **kind != Some(seat)).count(), kinds.len());
}

fn minutes(time: Option<Time>) -> u64 {
    time.map_or(0, |time| time.millis().max(0) as u64 / 60_000)
}
