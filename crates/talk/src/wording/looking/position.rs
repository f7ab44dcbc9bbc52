//! Positions, real and imagined, shown and explained.

use super::look::MOST_LINES;
use crate::command::MOST_ROUNDS;
use crate::command::{Lens, Side};
use crate::wording::counting::ending;
use crate::wording::phrases::{
    bullets, counted, few, game_title, picture, position_after, round_name, rounds_played, scene,
    some, unit, who_plays,
};
use crate::wording::play::captures::{Cast, in_atari};
use crate::wording::play::changes;
use crate::wording::play::refusal::{illegal, no_such_seat};
use crate::wording::play::repetition::consequence;
use crate::wording::play::round::{explain, in_brief, list_moves};
use crate::wording::{Kind, Message, Span, Text, text};
use draw::{Overlay, Scene, Window};
use game::record::{Record, Replay, ReplayedRound};
use game::{Resolved, Table};
use rules::{Chain, Colour, IllegalMove, Move, Point, Position, Seat, Size};

pub fn no_such_round(table: &Table) -> Text {
    let (unit, first, last) = (unit(table), table.rounds_before(), table.rounds_played);
    match first {
        0 => text!(
            "That {unit} hasn't been played. Ask for one from 0, the start, to {last}.",
            unit,
            last
        ),
        _ => text!(
            "This game came here as a position, so I have only {unit}s {first} to {last}.",
            unit,
            first,
            last
        ),
    }
}

/// Shows the position after `round`, or the starting one. The error says why `lens` doesn't fit it.
pub fn board(
    table: &Table,
    position: Position,
    round: Option<&Resolved>,
    lens: Lens,
    as_text: bool,
) -> Result<Message, Text> {
    let (game, number) = (table.id, round.map_or(table.rounds_before(), |round| round.number));
    let mut text = text!(
        "**{title}**: {shown}.",
        title = game_title(table),
        shown = position_after(table, number)
    );
    let in_game = |colour: Colour| {
        colour.team().is_some()
            || table.settings.seats.iter().any(|seat| seat.colours().contains(colour))
    };
    let window = match lens {
        Lens::Point(point) | Lens::Zoom(point) if !position.size().contains(point) => {
            return Err(illegal(IllegalMove::OffBoard(point, position.size())));
        }
        Lens::Zoom(point) => Some(Window::around(position.size(), point, &[])),
        Lens::Point(point) => Window::on_large_board(position.size(), point),
        Lens::Area(sides) => {
            Some(Window::around(position.size(), point_at(position.size(), sides), &[]))
        }
        _ => None,
    };
    text.add(
        window.map(|it| text!("A close-up, from {from} to {to}.", from = it.from, to = it.to)),
    );
    let (overlay, chains): (Overlay, Vec<Chain>) = match lens {
        Lens::Whole | Lens::Zoom(_) | Lens::Area(_) => (Overlay::None, Vec::new()),
        Lens::Atari => {
            let mut chains: Vec<Chain> = position.in_atari().into_iter().map(|it| it.0).collect();
            chains.sort_by_key(|chain| std::cmp::Reverse(chain.stones.len()));
            text.add(match chains.len() {
                0 => text!("Nothing is in atari."),
                count => text!("It has {count} in atari.", count = counted(count, "chain")),
            });
            (Overlay::Atari, chains)
        }
        Lens::Teams => (Overlay::Teams, Vec::new()),
        Lens::Colour(colour) if !in_game(colour) => {
            let mut why = text!("Nobody plays {colour} in game {game}.", colour, game);
            why.add(text!("Its seats are {seats}.", seats = few(table.settings.seats.clone())));
            return Err(why);
        }
        Lens::Colour(colour) => {
            let mut chains = position.chains(colour);
            chains.sort_by_cached_key(|chain| position.liberties(chain).len());
            let count = counted(chains.len(), "chain");
            text.add(text!("It has {count} of {colour}.", count, colour));
            (Overlay::Colour(colour), chains)
        }
        Lens::Point(point) if position.at(point).is_empty() => {
            text.add(text!("{point} is empty.", point));
            (Overlay::Point(point), Vec::new())
        }
        Lens::Point(point) => {
            let colours = position.at(point);
            text.add(text!("The stone at {point} is {colours}.", point, colours));
            let chains = colours.iter().filter_map(|colour| position.chain(point, colour));
            (Overlay::Stone(point), chains.collect())
        }
    };
    let most = if matches!(lens, Lens::Point(_)) { 80 } else { 10 };
    let describe = |chain: &Chain| {
        let (colour, stones) = (chain.colour, some(chain.stones.clone(), most));
        let liberties = position.liberties(chain);
        let (count, at) = (liberties.len(), some(liberties, most));
        let count = if count == 1 { text!("1 liberty") } else { text!("{count} liberties", count) };
        text!("The {colour} chain at {stones} has {count}: {at}", colour, stones, count, at)
    };
    text.line(bullets(chains.iter().map(describe), MOST_LINES));
    text.line(who_plays(table));

    let subtitle =
        if number == 0 { "the start".to_owned() } else { format!("{} {number}", unit(table)) };
    let scene = Scene {
        position,
        window,
        moves: round.map(|round| round.moves.clone()),
        removed: round.map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..scene(table, &subtitle, overlay)
    };
    if as_text {
        text.line(Span::Plain(draw::text_list(&scene).trim_end().to_owned()));
        return Ok(Message::new(Kind::Info, text));
    }
    Ok(Message::new(Kind::Info, text).with(picture(table, &format!("board-{number}"), scene)))
}

fn point_at(size: Size, [across, up]: [Side; 2]) -> Point {
    let line = |side: Side, lines: u8| match side {
        Side::Low => 0,
        Side::Middle => lines / 2,
        Side::High => lines - 1,
    };
    Point::new(line(across, size.width()), line(up, size.height())).unwrap_or(size.last_point())
}

pub fn score(table: &Table) -> Message {
    let (title, rounds, count) =
        (game_title(table), rounds_played(table), ending::provisional(table));
    let mut text = text!("**{title}**, after {rounds}. {count}", title, rounds, count);
    text.paragraph(who_plays(table));
    Message::new(Kind::Info, text).with(ending::territory(table, "count", table.dead()))
}

/// What some rounds would do, ending in `position`.
pub fn tried(table: &Table, rounds: &[ReplayedRound], position: Position) -> Message {
    let (game, settings) = (table.id, &table.settings);
    let mut text = text!("**What if**, in game {game}. Nothing here is a move.", game);
    for (number, round) in (table.round_number()..).zip(rounds) {
        let moves = list_moves(round.moves.iter().map(|&(seat, play)| (seat, Some(play))));
        text.paragraph(text!("In {round}: {moves}.", round = round_name(table, number), moves));
        let story = explain(Cast::now(table), &round.moves, &round.outcome);
        let nothing = if settings.rules.takes_turns() {
            "Nothing is captured."
        } else {
            "Nothing collides, and nothing is captured."
        };
        text.line(story.is_empty().then_some(nothing));
        text.line(story);
        if let Some(repeat) = round.repeat
            && !settings.rules.takes_turns()
        {
            let (same, then) = (position_after(table, repeat.round), consequence(table, repeat));
            text.line(text!("That is {same} again. {then}", same, then));
        }
    }
    text.line(in_atari(&position));
    text.paragraph(who_plays(table));
    // Where all move at once, the picture would show a seat that was left out as having missed.
    let with_passes = |round: &ReplayedRound| {
        let mut moves = round.moves.clone();
        for &seat in &settings.seats {
            if settings.rules.has_substitutes() && moves.iter().all(|&(moved, _)| moved != seat) {
                moves.push((seat, Move::Pass));
            }
        }
        moves
    };
    let points =
        Vec::from_iter(rounds.iter().flat_map(|it| &it.moves).filter_map(|it| it.1.point()));
    let window = points.last().and_then(|&it| Window::on_large_board(settings.size, it));
    let scene = Scene {
        position,
        window: window.filter(|window| points.iter().all(|&point| window.contains(point))),
        moves: rounds.last().map(with_passes),
        removed: rounds.last().map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..scene(table, "what if", Overlay::None)
    };
    Message::new(Kind::Info, text).with(picture(table, "what-if", scene))
}

/// A record's rounds with their reasons, and its count.
pub fn replayed(record: &Record, replay: &Replay) -> Text {
    let (mut text, seats) = (Text::default(), record.seats());
    let takes_turns = replay.takes_turns;
    let crowd = replay.is_crowd.then(|| record.collision());
    let cast = Cast { size: replay.position().size(), seats, roster: &[], crowd };
    for (number, round) in (record.rounds_before + 1..).zip(replay.rounds()) {
        for changed in record.heading.changes.iter().filter(|it| it.round == number) {
            text.line(text!(
                "From here the game had {changes}.",
                changes = changes::listed(&changed.settings)
            ));
        }
        let move_of = |seat| round.moves.iter().find(|it| it.0 == seat).map(|it| it.1);
        let moves = seats.iter().map(|&seat| (seat, move_of(seat)));
        let moves = moves.filter(|(_, play)| play.is_some() || !takes_turns && crowd.is_none());
        text.line(in_brief(takes_turns, number, list_moves(moves)));
        text.line(explain(cast, &round.moves, &round.outcome));
        if let Some(repeat) = round.repeat
            && !takes_turns
        {
            text.line(text!("This repeats the position of round {round}.", round = repeat.round));
        }
    }
    let dead = record.claims.dead.clone().unwrap_or_default();
    let count = replay.position().without(dead.iter().copied()).count();
    text.paragraph(ending::count_so_far(&count, &dead, record.compensation()));
    text
}

pub fn cannot_try(table: &Table, seat: Seat, why: Option<IllegalMove>) -> Text {
    match why.map(illegal) {
        Some(why) => text!("I can't try that move for {seat}. {why}", seat, why),
        None => no_such_seat(table, seat),
    }
}

pub fn is_locked(seat: Seat, play: Move) -> Text {
    text!("A substitute has locked {play} for {seat}, so it has no other move to try.", play, seat)
}

/// `who` is the person that was named, if it isn't the asker.
pub fn no_seat_to_try(table: &Table, who: Option<&str>) -> Text {
    let (game, seat) = (table.id, table.settings.seats.first().copied());
    match who.map(Span::quoted) {
        Some(who) => {
            text!("{who} has no seat in game {game}. {seats}", who, game, seats = who_plays(table))
        }
        None => text!(
            "You have no seat in game {game}, so put a seat such as `{seat}`, or a player, before each point.",
            game,
            seat
        ),
    }
}

pub fn moves_twice(seat: Seat) -> Text {
    text!("{seat} moves twice in one round there. Put `then` between rounds.", seat)
}

pub fn too_many_rounds() -> Text {
    text!("I can try up to {MOST_ROUNDS} rounds at once. Leave some out.", MOST_ROUNDS)
}
