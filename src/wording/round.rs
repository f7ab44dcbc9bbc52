//! A round's post, and the reasons for what it did.

use std::collections::BTreeMap;

use super::phrases::{
    counted, list, period, picture, points, position_after, roster, scene, some, tallies, team,
    timing, turn, unit, vote_buttons,
};
use super::{Kind, Message, Span, Text, text};
use crate::game::{Holder, Resolved, Table};
use crate::render::{Overlay, Scene};
use crate::rules::{Chain, Colours, Move, Outcome, Point, Position, Repeat, Seat, Step, Team};

/// Chains named in each list. The picture shows the rest.
const MOST_CHAINS: usize = 6;
const MOST_ABSENT: usize = 6;
/// After this many misses in a row, the thread is told.
const MISSES_TOLD: u32 = 2;

pub fn post(table: &Table, round: &Resolved) -> Message {
    let mut text = text!("**Game {} · {} {}**", table.id, unit(table), round.number);
    match round.moves[..] {
        [(seat, play)] if table.is_classic() => text.line(ordinary(table, round, seat, play)),
        _ => text.line(fractional(table, round)),
    }
    let mut standing = tallies(table);
    standing.line(seats_to_fill(table));
    text.paragraph(standing);

    let scene = Scene {
        moves: Some(round.moves.clone()),
        removed: round.outcome.removed.clone(),
        ..scene(table, &format!("{} {}", unit(table), round.number), Overlay::None)
    };
    let buttons = table.round().map(|_| vote_buttons(table)).unwrap_or_default();
    let picture = picture(table, &format!("{}-{}", unit(table), round.number), scene);
    Message::new(Kind::Round, text).with(picture).with_buttons(buttons)
}

fn fractional(table: &Table, round: &Resolved) -> Text {
    let mut text = Text::from(roster(table, true, |seat| match round.move_of(seat) {
        Some(play) => text!("**{}**", play),
        None => "missed".into(),
    }));
    let mut story = explain(&round.moves, &round.outcome);
    story.line(in_atari(&table.position));
    if let Some(repeat) = round.repeat.filter(|_| table.round().is_some()) {
        let (same, stop) = (position_after(table, repeat.round), table.settings.repeats);
        story.line(text!(
            "This is {} again. It has stood {} times, and play stops at {}.",
            same,
            repeat.time,
            stop
        ));
    }
    text.paragraph(story);
    text.paragraph(table.round().map(|_| timing(table)));
    text
}

fn ordinary(table: &Table, round: &Resolved, seat: Seat, play: Move) -> Text {
    let player = round.asked.first().and_then(|chair| chair.holder.person());
    let mut text = text!("{} ({})", team(seat.team()), player.map(Text::from));
    let taken: Vec<Point> = round.outcome.removed.iter().map(|stone| stone.point).collect();
    text.add(match play {
        Move::Pass => text!("**passes**."),
        Move::Play(_) if taken.is_empty() => text!("plays **{}**.", play),
        Move::Play(_) => text!("plays **{}** and captures {}.", play, points(&taken)),
    });
    if let (Some(next), Some(turns), Some(_)) = (table.to_move(), table.turns, table.round()) {
        text.line(turn(table, next, Span::Ping));
        let clocks =
            Team::BOTH.map(|side| text!("{} has {}", team(side), period(turns.saved[side])));
        text.line(text!("{}.", list(clocks)));
    }
    text
}

/// Collisions, captures in their two steps, and what the first step saved.
pub fn explain(moves: &[(Seat, Move)], outcome: &Outcome) -> Text {
    let mut text = Text::default();
    let mut on_point = BTreeMap::<Point, Vec<Seat>>::new();
    for &(seat, play) in moves {
        play.point().into_iter().for_each(|point| on_point.entry(point).or_default().push(seat));
    }
    for (point, seats) in on_point.into_iter().filter(|(_, seats)| seats.len() > 1) {
        let colours = seats.iter().fold(Colours::NONE, |all, seat| all | seat.colours());
        text.line(text!("**Collision** at {}: {} made one {} stone.", point, list(seats), colours));
    }

    let captured = |step: Step| -> Vec<&Chain> {
        outcome.captures.iter().filter(|it| it.step == step).map(|it| &it.chain).collect()
    };
    let lists = [
        (text!("**Captured**, as old chains with no liberty:"), captured(Step::Old)),
        (
            text!("**Saved** by those captures, as old chains go first:"),
            outcome.saved.iter().collect(),
        ),
        (text!("**Captured**, as new chains left with no liberty:"), captured(Step::New)),
    ];
    for (heading, chains) in lists.into_iter().filter(|(_, chains)| !chains.is_empty()) {
        text.line(heading);
        let groups = by_stones(chains);
        for (colours, stones) in groups.iter().take(MOST_CHAINS) {
            text.line(text!("- the {} at {}", chain_name(*colours), points(stones)));
        }
        if groups.len() > MOST_CHAINS {
            text.line(text!("- and {} more", groups.len() - MOST_CHAINS));
        }
    }
    let went_whole = outcome.removed.iter().any(|stone| {
        let holding = outcome.captures.iter().filter(|it| it.chain.stones.contains(&stone.point));
        holding.map(|it| it.chain.colour).collect::<Colours>() != stone.colours
    });
    if !outcome.removed.is_empty() {
        let gone = counted(outcome.removed.len(), "stone");
        let why = if went_whole {
            " A stone goes whole when any one of its colours is captured."
        } else {
            ""
        };
        text.line(text!("{} left the board.{}", gone, why));
    }
    text
}

/// Chains of different colours that are the very same stones are told as one.
fn by_stones<'a>(chains: impl IntoIterator<Item = &'a Chain>) -> Vec<(Colours, &'a [Point])> {
    let mut groups: Vec<(Colours, &[Point])> = Vec::new();
    for chain in chains {
        match groups.iter_mut().find(|(_, stones)| *stones == chain.stones) {
            Some((colours, _)) => *colours |= chain.colour.into(),
            None => groups.push((chain.colour.into(), &chain.stones)),
        }
    }
    groups
}

fn chain_name(colours: Colours) -> Text {
    text!("{} chain{}", list(colours.iter()), if colours.iter().count() > 1 { "s" } else { "" })
}

/// The largest few chains that have one liberty.
pub fn in_atari(position: &Position) -> Option<Text> {
    let chains = position.in_atari();
    let mut groups = by_stones(chains.iter().map(|(chain, _)| chain));
    groups.sort_by_key(|(_, stones)| std::cmp::Reverse(stones.len()));
    let name = |(colours, stones): &(Colours, &[Point])| match stones {
        [stone] => text!("{} {}", *colours, *stone),
        _ => text!(
            "{} {} ({} stones)",
            *colours,
            stones.first().map(|&it| Text::from(it)),
            stones.len()
        ),
    };
    (!groups.is_empty()).then(|| text!("In atari: {}.", some(groups.iter().map(name), 4)))
}

fn seats_to_fill(table: &Table) -> Text {
    let mut text = Text::default();
    let absent: Vec<_> = table.chairs.iter().filter(|chair| chair.misses >= MISSES_TOLD).collect();
    for chair in absent.iter().take(MOST_ABSENT) {
        let (who, seat) = (chair.holder.person().map(Text::from), chair.seat);
        let missed = text!("{} has missed {} rounds in a row.", who, chair.misses);
        text.line(text!("{} A moderator can free the seat with `!vacate {}`.", missed, seat));
    }
    if let Some(rest) = absent.get(MOST_ABSENT..).filter(|rest| !rest.is_empty()) {
        text.line(text!("The same goes for {}.", list(rest.iter().map(|chair| chair.seat))));
    }
    let on_offer = table.seats_where(Holder::is_on_offer);
    if let Some(&first) = on_offer.first() {
        text.line(text!("On offer: {}. To take a seat, say `!join {}`.", list(on_offer), first));
    }
    text
}

/// What would follow from a repeat, as the end of a sentence.
pub fn consequence(table: &Table, repeat: Repeat) -> Text {
    if table.stops_at(repeat) {
        return "Play would stop and counting would begin.".into();
    }
    let stop = table.settings.repeats;
    text!(
        "Play would go on: it would have stood {} times, and play stops at {}.",
        repeat.time,
        stop
    )
}

pub fn warning(table: &Table, many_passed: bool) -> Message {
    let mut text = text!("**Repetition warning** for round {}", table.round_number());
    for threat in &table.threats {
        let moves = list(threat.moves.iter().map(|&(seat, at)| text!("{} plays {}", seat, at)));
        let back = position_after(table, threat.repeat.round);
        let then = consequence(table, threat.repeat);
        text.line(text!("- If {} and the other seats pass, {} comes back. {}", moves, back, then));
    }
    if many_passed {
        let then = consequence(table, table.if_unchanged);
        text.line(text!("- If everyone passes or misses, this position repeats. {}", then));
    }
    Message::new(Kind::RepetitionWarning, text)
}
