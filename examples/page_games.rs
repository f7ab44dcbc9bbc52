//! Prints seeded games, one line of JSON each, with what the arbiter makes of them. The board
//! page's tests hold its resolver to these.
//!
//! `cargo run --example page_games -- 3000`

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;

use draw::page::LinkedGame;
use fastrand::Rng;
use game::MOST_IN_A_CROWD;
use game::record::Record;
use rules::{Collision, Colour, Colours, History, Move, Point, Position, Seat, Size, Team, Threat};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let games: u64 = std::env::args().nth(1).ok_or("say how many games")?.parse()?;
    let mut out = std::io::stdout().lock();
    for seed in 0..games {
        writeln!(out, "{}", game(seed)?)?;
    }
    Ok(())
}

fn game(seed: u64) -> Result<Value, Box<dyn Error>> {
    let mut rng = Rng::with_seed(seed);
    // Small boards are where captures, collisions and repeats crowd together.
    let (side, length) = match seed % 200 {
        0 => (25, 120),
        100 => (50, 120),
        _ => (6, 30),
    };
    let size = Size::new(rng.u8(2..=side), rng.u8(2..=side))?;
    let takes_turns = seed % 7 == 6;
    let crowd = rng.choice(Collision::ALL).filter(|_| seed % 7 == 5);
    let seats =
        if crowd.is_some() { crowd_of(&mut rng, size) } else { seats(&mut rng, takes_turns)? };
    let threats = |history: &History, seats: &[Seat]| match crowd {
        Some(collision) => history.threats_by_teams(MOST_IN_A_CROWD, collision),
        None => history.threats(seats),
    };
    let start = if seed % 5 == 4 { set_up(&mut rng, size, &seats)? } else { Position::empty(size) };

    let (mut history, mut rounds, mut told) = (History::new(start.clone()), Vec::new(), Vec::new());
    let busy = rng.u8(2..=10);
    for round in 0..rng.usize(1..=length) {
        let mut position = history.present().clone();
        let movers = if takes_turns { &seats[round % seats.len()..][..1] } else { &seats[..] };
        let moves = match rng.choice(threats(&history, movers)) {
            Some(threat) if rng.bool() && has_one_move_each(&threat) => {
                threat.moves.into_iter().map(|(seat, point)| (seat, Move::Play(point))).collect()
            }
            _ => random_moves(&mut rng, &position, movers, if takes_turns { 10 } else { busy }),
        };
        let outcome =
            position.resolve_with(crowd.unwrap_or_default(), &moves).map_err(|(_, why)| why)?;
        let repeat = history.repeat_of(&position);
        history.push(position);
        told.push(
            json!({"outcome": outcome, "repeat": repeat, "threats": threats(&history, &seats)}),
        );
        rounds.push(BTreeMap::from_iter(moves));
    }

    let end = history.present();
    let (dead, alive): (Vec<_>, Vec<_>) = end.stones().partition(|_| rng.u8(..5) == 0);
    let dead: Vec<Point> = dead.into_iter().map(|(point, _)| point).collect();
    let mut record = json!({
        "version": 3, "board": {"width": size.width(), "height": size.height()}, "seats": seats,
        "setup": BTreeMap::from_iter(start.stones()), "rounds": rounds, "game": seed,
        "name": "Coupe d’été", "state": "over", "players": {seats[0].to_string(): {"name": "秀策"}},
        "settings": {"komi": f64::from(rng.i8(..)) / 2.0, "repeats": "3"},
        "result": {"reason": "count", "winner": "white", "dead": dead},
    });
    if let Some(collision) = crowd {
        record["settings"]["rules"] = json!("community");
        record["settings"]["collision"] = json!(collision);
    }
    let colours = Team::BOTH.map(Team::colour).into_iter().chain(Colour::seconds());
    let chains = colours.flat_map(|colour| end.chains(colour));
    Ok(json!({
        "seed": seed, "link": link(&record)?, "record": record, "rounds": told,
        "stones": BTreeMap::from_iter(end.stones()),
        "chains": Vec::from_iter(chains.map(|it| json!([it, end.liberties(&it)]))),
        "count": Position::with_stones(size, alive)?.count(),
    }))
}

fn link(record: &Value) -> Result<String, Box<dyn Error>> {
    let bytes = record.to_string().into_bytes();
    let record = Record::read(&bytes)?;
    Ok(LinkedGame::of_record(&record, &record.replay()?).fragment())
}

fn seats(rng: &mut Rng, takes_turns: bool) -> Result<Vec<Seat>, Box<dyn Error>> {
    if takes_turns {
        let names = &["black", "white", "black-2", "white-2"][..2 * rng.usize(1..=2)];
        return Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?);
    }
    let mut seconds: Vec<Colour> = Colour::seconds().collect();
    rng.shuffle(&mut seconds);
    seconds.truncate(if rng.u8(..10) == 0 { rng.usize(4..=10) } else { rng.usize(1..=3) });
    let of_team = |team: Team| seconds.iter().filter_map(move |&colour| Seat::new(team, colour));
    Ok(Team::BOTH.into_iter().flat_map(of_team).collect())
}

fn crowd_of(rng: &mut Rng, size: Size) -> Vec<Seat> {
    let numbers = 1..=rng.u8(1..=size.width());
    numbers.flat_map(|number| Team::BOTH.map(|team| Seat::plain(team, number))).flatten().collect()
}

fn has_one_move_each(threat: &Threat) -> bool {
    BTreeMap::from_iter(threat.moves.iter().copied()).len() == threat.moves.len()
}

/// It may have chains with no liberty, and stones that no one seat makes.
fn set_up(rng: &mut Rng, size: Size, seats: &[Seat]) -> Result<Position, Box<dyn Error>> {
    let mut stone = |point: Point| {
        let makers = (0..rng.u8(..3)).map(|_| seats[rng.usize(..seats.len())].colours());
        let colours = makers.fold(Colours::NONE, |all, colours| all | colours);
        (!colours.is_empty()).then_some((point, colours))
    };
    Ok(Position::with_stones(size, size.points().filter_map(&mut stone))?)
}

/// About `busy` in ten of the seats move.
fn random_moves(rng: &mut Rng, position: &Position, seats: &[Seat], busy: u8) -> Vec<(Seat, Move)> {
    let points = position.size().points().filter(|&point| position.at(point).is_empty());
    let choices: Vec<Move> = points.map(Move::Play).chain([Move::Pass]).collect();
    let mut play =
        |seat: Seat| (rng.u8(..10) < busy).then(|| (seat, choices[rng.usize(..choices.len())]));
    seats.iter().filter_map(|&seat| play(seat)).collect()
}
