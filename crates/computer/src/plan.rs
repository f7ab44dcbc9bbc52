//! One seat's move, from start to finish.
//!
//! Teammates may not confer in secret, so each seat is planned alone, from its own seed. They keep
//! out of each other's way by a convention that anyone could work out from the board: each point is
//! one teammate's to claim, and the others need a good reason to play there.

use std::panic::resume_unwind;

use fastrand::Rng;

use crate::board::Board;
use crate::count::Count;
use crate::enclosure::{Enclosure, Seki};
use crate::grid::{BLACK, ByPoint, Colours, PASS, Point, TEAMS, WHITE, scramble};
use crate::menu::{Choice, Menu, Method};
use crate::outlook::Outlook;
use crate::playout::Playout;
use crate::race::Reader;
use crate::ruling::Ruling;
use crate::search::Search;
use crate::situation::Situation;

/// The playouts for one move, at each level.
pub const PLAYOUTS: [u32; 3] = [300, 2_000, 10_000];
/// With this many playouts or more, two searches run side by side, however many cores there are.
const PLAYOUTS_TO_SHARE: u32 = 1_000;
/// A point is settled if it ends as one team's in over this fraction of the playouts.
const SETTLED: f32 = 0.85;
/// The penalty for a point that a teammate claims. A point that is already as good as won gets
/// half, unless it touches an opposing stone.
const PENALTY: f32 = 0.15;
/// How many of a teammate's likeliest claimed moves this seat never plays, whatever they are worth.
const LEFT_TO_TEAMMATE: usize = 2;
/// The prior of a sacrifice that wins a race: as much as a capture of two stones.
const THROW_IN: f32 = 0.3;
/// Passing must be better by this much. Otherwise dead stones would be left on the board.
const GAIN_TO_PASS: f32 = 0.01;

/// The move for a seat that is to move. The same arguments give the same move on any machine.
pub fn choose(
    situation: &Situation,
    seat: usize,
    (method, playouts): (Method, u32),
    seed: u64,
) -> Point {
    let mut random = Rng::with_seed(scramble(seed) ^ scramble(!(seat as u64)));
    let surveyed = (playouts / 10).min(500);
    let (board, movers) = (situation.board(), Playout::new(situation).movers());
    let mut partners = Vec::from_iter(movers.clone());
    partners.retain(|&it| it == seat || is_partner(situation, it, situation.team(seat)));
    let mut sekis = Vec::new();
    let races = Enclosure::all(&board, &situation.seats).into_iter();
    let rulings = Vec::from_iter(
        races.filter_map(|it| Ruling::on(it, situation, &board, &partners, &mut sekis)),
    );
    let outlook = Outlook::of(situation, &sekis, surveyed, &mut random);
    let own = seat - movers.start;
    let mut menus: Vec<Menu> =
        movers.map(|it| menu(situation, &board, &outlook, it, it == seat)).collect();
    for menu in menus.iter_mut().filter(|it| partners.contains(&it.seat)) {
        rulings.iter().for_each(|ruling| ruling.apply(menu));
    }
    if menus[own].choices.len() == 1 {
        return PASS;
    }

    let claims = claims(situation, &board, &menus, situation.team(seat));
    for menu in menus.iter_mut().filter(|it| is_partner(situation, it.seat, situation.team(seat))) {
        for choice in menu.choices[1..].iter_mut().filter(|it| claims[it.point] != menu.seat) {
            choice.penalty += PENALTY;
        }
    }
    favour_throw_ins(situation, &board, &mut menus[own]);
    let menus = search(situation, &sekis, &menus, (method, playouts - surveyed), &mut random);

    let merit =
        |it: &Choice| if method == Method::Flat { it.mean() - it.penalty } else { it.tries };
    let best_first = |menu: &Menu| {
        let mut choices = menu.choices[1..].to_vec();
        choices.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        choices.into_iter()
    };
    let left_alone: Vec<Point> = (menus.iter().filter(|it| it.seat != seat))
        .flat_map(|menu| {
            best_first(menu).filter(|it| claims[it.point] == menu.seat).take(LEFT_TO_TEAMMATE)
        })
        .map(|choice| choice.point)
        .collect();
    let pass = &menus[own].choices[0];
    match best_first(&menus[own]).find(|it| !left_alone.contains(&it.point)) {
        Some(best) if merit(pass) > merit(&best) && pass.mean() > best.mean() + GAIN_TO_PASS => {
            PASS
        }
        best => best.map_or(PASS, |it| it.point),
    }
}

/// A seat's menu of the moves that could still change something. Reading races is slow, so `reads`
/// is set only for the seat that is being planned.
fn menu(situation: &Situation, board: &Board, outlook: &Outlook, seat: usize, reads: bool) -> Menu {
    let (team, mut count) = (situation.team(seat), Count::default());
    count.take(board);
    let is_won = |point: Point| outlook.share(point, team) > SETTLED;
    // A point scores for both teams after a collision there. An invasion that could do no better is
    // worth neither making nor guarding against.
    let is_secure = |point: Point| match count.owner(point) {
        owner @ (BLACK | WHITE) => {
            outlook.share(point, owner) + outlook.share(point, TEAMS) > SETTLED
        }
        _ => false,
    };
    // A point beside shared stones counts as the team's own, yet may be a dead chain's liberty.
    let is_dead = |point: Point| board.at(point) & TEAMS & !team != 0 && is_won(point);
    let is_open = |point: Point| {
        let is_lost = outlook.share(point, TEAMS & !team) > SETTLED;
        let is_needed = board.effect(point, situation.seats[seat]).taken > 0
            || board.grid().neighbours(point).into_iter().any(is_dead);
        !is_lost && (is_needed || !is_secure(point))
    };
    let (stone, mut reader) = (situation.seats[seat], Reader::new(board, &situation.seats));
    let mut menu = Menu::new(board, seat, stone, |it| !situation.banned.contains(&it));
    // Playouts can miss the one move that wins a race, and their noise would sooner or later favour
    // filling a seki's liberty over passing.
    menu.choices.retain(|&Choice { point, .. }| match point {
        PASS => true,
        _ if !reads => is_open(point),
        _ if is_open(point) => !reader.is_self_harm(point, stone),
        _ => reader.wins_race(point, stone),
    });
    // An area that is won but doesn't yet score has dead stones in it, or a gap in its wall. Moves
    // beside opposing stones deal with those, so they come first.
    for choice in menu.choices[1..].iter_mut().filter(|it| is_won(it.point)) {
        let is_opposing = |next: Point| board.at(next) & TEAMS == TEAMS & !team;
        if !board.grid().neighbours(choice.point).into_iter().any(is_opposing) {
            choice.penalty += PENALTY / 2.0;
        }
    }
    menu
}

/// A self-atari looks so bad that it might never be tried, even where it wins a race.
fn favour_throw_ins(situation: &Situation, board: &Board, menu: &mut Menu) {
    let (stone, mut reader) = (situation.seats[menu.seat], Reader::new(board, &situation.seats));
    for choice in &mut menu.choices[1..] {
        if board.effect(choice.point, stone).exposed > 0 && reader.wins_race(choice.point, stone) {
            choice.promise = choice.promise.max(THROW_IN);
        }
    }
}

/// Whether a seat is on `team` and is the computer's, so that it follows the convention of claims.
fn is_partner(situation: &Situation, seat: usize, team: Colours) -> bool {
    situation.team(seat) == team && situation.computers.contains(&seat)
}

/// For each point, the team's seat that claims it: the seat with the best prior there. Ties go to
/// the seat with most stones of its second colour next to the point, and then by a hash of the
/// position.
fn claims(situation: &Situation, board: &Board, menus: &[Menu], team: Colours) -> ByPoint<usize> {
    let (mut claims, mut strongest) = (ByPoint::all(usize::MAX), ByPoint::all((f32::MIN, 0, 0)));
    for menu in menus.iter().filter(|it| is_partner(situation, it.seat, team)) {
        let second = situation.seats[menu.seat] & !TEAMS;
        for &Choice { point, promise, .. } in &menu.choices[1..] {
            let around = board.grid().neighbours(point);
            let touches = around.iter().filter(|&&it| board.at(it) & second != 0).count();
            let lot = scramble(u64::from(point) << 8 | menu.seat as u64);
            let strength = (promise, touches, scramble(board.fingerprint() ^ lot));
            if strength > strongest[point] {
                (claims[point], strongest[point]) = (menu.seat, strength);
            }
        }
    }
    claims
}

fn search(
    situation: &Situation,
    sekis: &[Seki],
    menus: &[Menu],
    (method, playouts): (Method, u32),
    random: &mut Rng,
) -> Vec<Menu> {
    let run =
        |seed: u64, playouts: u32| Search::new(situation, sekis, menus, method, seed).run(playouts);
    let (seed, other_seed) = (random.u64(..), random.u64(..));
    if playouts < PLAYOUTS_TO_SHARE {
        return run(seed, playouts);
    }
    std::thread::scope(|scope| {
        let other = scope.spawn(|| run(other_seed, playouts / 2));
        let mut menus = run(seed, playouts / 2);
        let other = other.join().unwrap_or_else(|panic| resume_unwind(panic));
        menus.iter_mut().zip(&other).for_each(|(menu, same)| menu.absorb(same));
        menus
    })
}
