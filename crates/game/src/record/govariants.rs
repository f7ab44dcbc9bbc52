//! Importing a game from govariants.com, given its server's response for each round. Nothing here
//! fetches anything.

use serde::Deserialize;
use serde_json::Value;

use super::claims::KOMI;
use super::error::excerpt;
use super::{Record, RecordError, sgf};
use crate::game::{Komi, MOST_IN_A_CROWD, RuleSet, seat_in_turn};
use rules::{Colour, Colours, Move, Point, Position, Seat, Size, Team};

/// The response to `state/initial`.
#[derive(Deserialize)]
pub struct Overview {
    variant: String,
    config: Value,
    #[serde(default)]
    players: Vec<Value>,
    /// How many rounds have been played.
    pub round: u32,
    /// Such as `B+R`. It is empty until the game ends.
    #[serde(default)]
    result: String,
}

/// The response to `state?round=N`: the board after that many rounds, and the last one's moves.
#[derive(Deserialize)]
pub struct State {
    state: Value,
}

/// A round after which the site's board differs from what the rules make of its moves.
pub struct Difference {
    pub round: u32,
    /// Each point that differs, with its colours by the rules and then on the site.
    pub points: Vec<(Point, Colours, Colours)>,
}

/// A game that is being read, round by round.
pub struct SiteGame {
    record: Record,
    variant: String,
    /// The site's name for each colour.
    colours: Vec<(String, Colour)>,
    /// The site's board after the last round read.
    position: Position,
    /// The last round that differed, and the site's board after it.
    restart: Option<(u32, Position)>,
}

/// Whether a word is the URL of a game on govariants.com.
pub fn is_address(word: &str) -> bool {
    word.split_whitespace().next().is_some_and(|it| it.contains("govariants.com/game/"))
}

impl SiteGame {
    /// Refuses a variant, a board or seats that can't be played here.
    pub fn new(overview: &Overview) -> Result<SiteGame, RecordError> {
        let config = &overview.config;
        let (rules, (seats, colours)) = match overview.variant.as_str() {
            "fractional" if has_plain_stones(config) => (RuleSet::Community, crowd_seats(config)?),
            "fractional" => (RuleSet::Fractional, fractional_seats(config)?),
            "sfractional" => (RuleSet::Turns, turn_seats(config)?),
            "baduk" => (RuleSet::Classic, (Seat::ORDINARY.to_vec(), Vec::new())),
            other => {
                return Err(RecordError::whole(format!(
                    "its variant is {}, and only fractional, sfractional and baduk can be played here",
                    excerpt(other)
                )));
            }
        };
        let position = Position::empty(size(config)?);
        let mut record = Record::new(seats, position.clone());
        record.claims.rules = Some(rules);
        if let Some(komi) = config.get("komi") {
            record.claims.komi =
                record.claims.or_note_unreadable(KOMI, komi, komi.as_f64().and_then(Komi::of));
        }
        for (index, &seat) in record.seats.iter().enumerate() {
            let player = overview.players.get(if rules.takes_turns() {
                seat.team() as usize
            } else {
                index
            });
            record.heading.players.extend(
                player.and_then(|it| it["username"].as_str()).map(|it| (seat, it.to_owned())),
            );
        }
        if let Some((winner @ ("B" | "W"), how @ ("R" | "T"))) = overview.result.split_once('+') {
            record.heading.winner = Some(if winner == "B" { Team::Black } else { Team::White });
            record.heading.ending = if how == "R" { "resignation" } else { "time" }.to_owned();
        }
        if overview.round as usize > Record::MAX_ROUNDS {
            return Err(RecordError::whole(format!("it has over {} rounds", Record::MAX_ROUNDS)));
        }
        record.options(&record.replay()?)?;
        Ok(SiteGame { record, variant: overview.variant.clone(), colours, position, restart: None })
    }

    /// The site's colours that have another name here.
    pub fn renamed(&self) -> &[(String, Colour)] {
        &self.colours
    }

    /// Plays the next round from the site's previous board, and compares the result with the
    /// site's.
    pub fn add_round(
        &mut self,
        State { state }: &State,
    ) -> Result<Option<Difference>, RecordError> {
        let round = self.record.rounds_played() + 1;
        let unreadable = || {
            let why = format!(
                "the site's answer has no board and moves of {} that can be read",
                self.variant
            );
            RecordError::in_round(round as usize, why)
        };
        let (moves, theirs) = self.moves(state).zip(self.board(state)).ok_or_else(unreadable)?;
        let mut ours = std::mem::replace(&mut self.position, theirs.clone());
        ours.resolve(&moves).map_err(|(seat, why)| RecordError::at(round as usize, seat, why))?;
        self.record.rounds.push(moves);
        let points = ours.size().points().map(|point| (point, ours.at(point), theirs.at(point)));
        let points = Vec::from_iter(points.filter(|(_, ours, theirs)| ours != theirs));
        if points.is_empty() {
            return Ok(None);
        }
        self.restart = Some((round, theirs));
        Ok(Some(Difference { round, points }))
    }

    /// The record starts from the site's board after the last round that differed, if any did.
    pub fn into_record(mut self) -> Record {
        if let Some((round, position)) = self.restart {
            self.record.start_after(round, position);
        }
        self.record
    }

    fn moves(&self, state: &Value) -> Option<Vec<(Seat, Move)>> {
        let (record, size) = (&self.record, self.position.size());
        if record.rules().takes_turns() {
            let seat = seat_in_turn(&record.seats, record.to_move(), record.rounds_played())?;
            let play = match state.get("lastMove").or(state.get("last_move"))?.as_str()? {
                "pass" => Move::Pass,
                letters => Move::Play(sgf::point(letters, size)?),
            };
            return Some(vec![(seat, play)]);
        }
        let indices = state["lastMoves"].as_array().filter(|it| it.len() == record.seats.len())?;
        let played = record.seats.iter().zip(indices).filter(|(_, index)| !index.is_null());
        played
            .map(|(&seat, index)| Some((seat, Move::Play(point(index.as_u64()?, size)?))))
            .collect()
    }

    fn board(&self, state: &Value) -> Option<Position> {
        let size = self.position.size();
        let cells: Vec<&Value> = match state.get("boardState") {
            Some(cells) => cells.as_array()?.iter().collect(),
            None => {
                state["board"].as_array()?.iter().filter_map(Value::as_array).flatten().collect()
            }
        };
        let mut stones = Vec::new();
        for (index, cell) in (0..).zip(&cells) {
            let colours = self.stone(cell)?;
            stones.extend((!colours.is_empty()).then_some((point(index, size)?, colours)));
        }
        if cells.len() == size.area() { Position::with_stones(size, stones).ok() } else { None }
    }

    /// Parses one cell: 0, 1 or 2 in ordinary Go, and a list of colours or null in other variants.
    fn stone(&self, cell: &Value) -> Option<Colours> {
        let colour = |name: &Value| {
            let renamed = self.colours.iter().find(|(theirs, _)| name == theirs);
            renamed.map(|&(_, colour)| colour).or_else(|| name.as_str()?.parse().ok())
        };
        match (cell, cell.as_u64()) {
            (Value::Null, _) | (_, Some(0)) => Some(Colours::NONE),
            (_, Some(1)) => Some(Colour::Black.into()),
            (_, Some(2)) => Some(Colour::White.into()),
            _ => cell.as_array()?.iter().map(colour).collect(),
        }
    }
}

/// The site counts along each row, from the top left.
fn point(index: u64, size: Size) -> Option<Point> {
    let (column, from_top) = (index % u64::from(size.width()), index / u64::from(size.width()));
    Point::new(column as u8, (size.height() - 1).checked_sub(from_top.try_into().ok()?)?)
}

fn size(config: &Value) -> Result<Size, RecordError> {
    // An old game of ordinary Go has its width and height in the config itself.
    let board = config.get("board").unwrap_or(config);
    let (width, height) = (&board["width"], &board["height"]);
    let side = |side: &Value| side.as_u64()?.try_into().ok();
    match board["type"].as_str().unwrap_or("grid") {
        "grid" => {
            side(width).zip(side(height)).and_then(|(x, y)| Size::new(x, y).ok()).ok_or_else(|| {
                RecordError::whole(format!(
                    "its board is {}, and one here is from 2x2 to 50x50",
                    excerpt(&format!("{width}x{height}"))
                ))
            })
        }
        other => Err(RecordError::whole(format!(
            "its board is {}, and only a grid can be played here",
            excerpt(other)
        ))),
    }
}

type Seats = (Vec<Seat>, Vec<(String, Colour)>);

fn has_plain_stones(config: &Value) -> bool {
    let players = config["players"].as_array().filter(|players| !players.is_empty());
    players.is_some_and(|all| {
        all.iter().all(|it| it["secondaryColor"].as_str().is_none_or(str::is_empty))
    })
}

/// Seats with one colour are Community Go's, whose collisions merge.
fn crowd_seats(config: &Value) -> Result<Seats, RecordError> {
    let (players, mut seats) = (config["players"].as_array(), Vec::<Seat>::new());
    for player in players.into_iter().flatten() {
        let colour = player["primaryColor"].as_str().unwrap_or("none");
        let team: Team = colour.parse().map_err(|_| {
            let colour = excerpt(colour);
            RecordError::whole(format!("it has a seat {colour}, and here each is black or white"))
        })?;
        if seats.len() == MOST_IN_A_CROWD {
            return Err(RecordError::whole(format!("it has over {MOST_IN_A_CROWD} seats")));
        }
        let teammates = seats.iter().filter(|seat| seat.team() == team).count();
        seats.extend(Seat::plain(team, teammates as u8 + 1));
    }
    Ok((seats, Vec::new()))
}

fn fractional_seats(config: &Value) -> Result<Seats, RecordError> {
    let mut seats = Vec::new();
    for player in config["players"].as_array().into_iter().flatten() {
        let [team, second] =
            ["primaryColor", "secondaryColor"].map(|key| player[key].as_str().unwrap_or("none"));
        let seat = team
            .parse()
            .ok()
            .zip(second.parse().ok())
            .and_then(|(team, second)| Seat::new(team, second));
        let name = excerpt(&format!("{team}-{second}"));
        match seat {
            Some(seat) if !seats.contains(&seat) => seats.push(seat),
            Some(_) => {
                return Err(RecordError::whole(format!(
                    "two of its seats are {name}, and here each has its own colours"
                )));
            }
            None => {
                return Err(RecordError::whole(format!(
                    "it has a seat {name}, and here each is black or white, with a second colour"
                )));
            }
        }
    }
    if seats.is_empty() {
        Err(RecordError::whole("it has no seats"))
    } else {
        Ok((seats, Vec::new()))
    }
}

/// The seats of a turn-based game. The site allows any RGB value as a second colour, so each is
/// mapped to the nearest unused colour here.
fn turn_seats(config: &Value) -> Result<Seats, RecordError> {
    const SHADES: [u32; 10] = [
        0xff0000, 0x008000, 0x0000ff, 0xffff00, 0x800080, 0xffa500, 0x00ffff, 0xffc0cb, 0x8b4513,
        0xff00ff,
    ];
    let mut colours: Vec<(String, Colour)> = Vec::new();
    for name in
        config["secondary_colors"].as_array().into_iter().flatten().filter_map(Value::as_str)
    {
        if colours.iter().any(|(earlier, _)| earlier == name) {
            return Err(RecordError::whole(format!(
                "it has the colour {} twice, and here each seat has its own",
                excerpt(name)
            )));
        }
        let shade =
            u32::from_str_radix(name.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
        let distance = |&(colour, ours): &(Colour, u32)| {
            let apart =
                shade.iter().zip(ours.to_be_bytes()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2));
            (name.parse() != Ok(colour), apart.sum::<u32>())
        };
        let free = Colour::seconds()
            .zip(SHADES)
            .filter(|(colour, _)| colours.iter().all(|(_, it)| it != colour));
        let (colour, _) = free
            .min_by_key(distance)
            .ok_or_else(|| RecordError::whole("it has over 10 second colours"))?;
        colours.push((name.to_owned(), colour));
    }
    let of = |team: Team| colours.iter().filter_map(move |&(_, colour)| Seat::new(team, colour));
    let seats = Vec::from_iter(Team::BOTH.into_iter().flat_map(of));
    if seats.is_empty() {
        Err(RecordError::whole("it has no second colours"))
    } else {
        Ok((seats, colours))
    }
}
