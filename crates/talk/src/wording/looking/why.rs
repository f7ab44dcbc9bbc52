//! The answer to `why`: what happened to one stone in one round.

use crate::wording::phrases::{counted, few, list, picture, points, round_name, scene, unit};
use crate::wording::play::captures::Cast;
use crate::wording::play::crowd_round::fate_of_point;
use crate::wording::{Enclosure, Kind, Message, Text, text};
use draw::{Overlay, Scene, Window};
use game::{Resolved, Table};
use rules::{Chain, Collision, Point, Position, Removal, Step, Team};

/// Explains what became of the stone at `point` in a round, which left the position `after`. With
/// no point, the first captured stone is used. The error says why there is nothing to explain.
pub fn story(
    table: &Table,
    round: &Resolved,
    after: &Position,
    point: Option<Point>,
) -> Result<Message, Text> {
    let when = round_name(table, round.number);
    let Some(point) = point.or(round.outcome.removed.first().map(|stone| stone.point)) else {
        return Err(text!("Nothing was captured in {when}.", when));
    };
    let story = Story {
        table,
        round,
        point,
        cast: Cast::in_round(table, round),
        placed: round.placed(after),
    };
    let stone = story.placed.at(point);
    if stone.is_empty() && round.moves.iter().any(|(_, play)| play.point() == Some(point)) {
        return Err(text!(
            "Both teams chose {point} in {when}. This game has `collision=cancel`, so the point stayed empty.",
            point,
            when
        ));
    } else if stone.is_empty() {
        return Err(text!("There was no stone at {point} in {when}.", point, when));
    }
    let gone = round.outcome.removed.iter().find(|it| it.point == point);
    let mut text = match gone {
        Some(_) => text!(
            "**Why {point} was captured** in game {game}, {when}",
            point,
            game = table.id,
            when
        ),
        None => {
            text!("**Why {point} survived** in game {game}, {when}", point, game = table.id, when)
        }
    };
    let owners = story.cast.owners(&round.moves, &[(point, stone)]);
    text.line(text!("The stone was {stone}, and belonged to {owners}.", stone, owners));
    let chosen = Collision::tally(&round.moves).remove(&point);
    if let Some(chosen) =
        chosen.filter(|it| table.is_crowd() && Team::BOTH.iter().all(|&team| it[team] > 0))
    {
        let fate = fate_of_point(table.settings.collision, chosen);
        text.add(text!("Both teams chose that point, and it was {fate}.", fate));
    }
    text.line(gone.map_or_else(|| story.survival(after), |gone| story.capture(gone)));
    let [before, after] = story.close_ups(after);
    Ok(Message::new(Kind::Info, text).with(before).with(after))
}

pub fn never_at_risk(table: &Table, point: Option<Point>) -> Text {
    match point {
        Some(point) => text!(
            "No stone at {point} has been played or captured in game {game}.",
            point,
            game = table.id
        ),
        None => text!(
            "Nothing has been captured in game {game} yet. `>help captures` explains how that happens.",
            game = table.id
        ),
    }
}

struct Story<'a> {
    table: &'a Table,
    round: &'a Resolved,
    cast: Cast<'a>,
    point: Point,
    /// With the round's stones on the board, and nothing captured yet.
    placed: Position,
}

impl Story<'_> {
    fn chains(&self) -> impl Iterator<Item = Chain> {
        self.placed.at(self.point).iter().filter_map(|colour| self.placed.chain(self.point, colour))
    }

    /// The stone's largest chain that had no liberty once the round's stones were placed. Given a
    /// `step`, only chains captured in that step count.
    fn breathless(&self, step: Option<Step>) -> Option<Chain> {
        let was_taken = |chain: &Chain| {
            self.round.outcome.captures.iter().any(|it| Some(it.step) == step && it.chain == *chain)
        };
        let chains = self.chains().filter(|chain| self.placed.liberties(chain).is_empty());
        chains.filter(|chain| step.is_none() || was_taken(chain)).max_by_key(|it| it.stones.len())
    }

    /// Says which moves left a chain with no liberty.
    fn surrounded(&self, chain: &Chain) -> Text {
        let takers = self.cast.takers(&self.round.moves, &chain.stones);
        let moves = few(takers
            .iter()
            .map(|&(seat, at)| text!("{who} played {at}", who = self.cast.teams(&[seat]), at)));
        let (colour, stones) = (chain.colour, points(&chain.stones));
        match takers.is_empty() {
            true => text!("Its {colour} chain, at {stones}, had no liberty.", colour, stones),
            false => text!(
                "{moves}, which left its {colour} chain, at {stones}, with no liberty.",
                moves,
                colour,
                stones
            ),
        }
    }

    fn capture(&self, gone: &Removal) -> Text {
        let Some(chain) = self.breathless(Some(gone.step)) else { return Text::default() };
        let mut text = self.surrounded(&chain);
        let others = self
            .chains()
            .filter(|it| it.colour != chain.colour && self.placed.liberties(it).is_empty());
        let others = list(others.map(|it| it.colour));
        text.add((!others.is_empty()).then(|| text!("It had none as {others} either.", others)));
        let has_first_step = self.round.outcome.removed_in(Step::Old).next().is_some();
        text.add(match gone.step {
            Step::Old if !self.table.settings.rules.allows_suicide() => "So it was captured.",
            Step::Old => "That chain had no stone from this round, and such old chains are captured first.",
            Step::New if has_first_step => "That chain had a stone from this round, so old chains went first. They freed no liberty for it, so it was captured too.",
            Step::New => "That chain had a stone from this round, but no old chain was captured that could free a liberty for it.",
        });
        let breathing: Vec<Chain> =
            self.chains().filter(|it| !self.placed.liberties(it).is_empty()).collect();
        if !breathing.is_empty() {
            let colours = list(breathing.iter().map(|chain| chain.colour));
            text.line(text!("It still had a liberty as {colours}, but a stone goes whole when any one of its chains is captured.", colours));
        }
        let (stones, others): (Vec<_>, Vec<_>) =
            self.round.outcome.removed.iter().partition(|it| chain.stones.contains(&it.point));
        text.line(self.cast.who_lost(&self.round.moves, &stones));
        let others = few(others.iter().map(|it| it.point));
        text.add((!others.is_empty()).then(|| text!("Also captured then: {others}.", others)));
        text
    }

    fn survival(&self, after: &Position) -> Text {
        let Some(chain) = self.breathless(None) else {
            let counts = self.chains().map(|chain| {
                let liberties = self.placed.liberties(&chain);
                text!(
                    "{colour} had {count} ({at})",
                    colour = chain.colour,
                    count = liberties.len(),
                    at = points(&liberties)
                )
            });
            return text!("Each of its chains kept a liberty: {counts}.", counts = list(counts));
        };
        let mut freed = after.liberties(&chain);
        freed.extend(chain.stones.iter().filter(|&&stone| after.at(stone).is_empty()));
        freed.sort_unstable();
        freed.dedup();
        let mut text = self.surrounded(&chain);
        text.add(text!(
            "But that chain had a stone from this {unit}, and old chains are captured first. That took off {count} next to it, at {freed}, so it could breathe again.",
            unit = unit(self.table),
            count = counted(freed.len(), "stone"),
            freed = points(&freed)
        ));
        text
    }

    fn close_ups(&self, after: &Position) -> [Enclosure; 2] {
        let (table, round, point) = (self.table, self.round, self.point);
        let (name, before) = (format!("{} {}", unit(table), round.number), round.before(after));
        let step = round.outcome.removed.iter().find(|it| it.point == point).map(|it| it.step);
        let (chain, overlay) = match self.breathless(step) {
            Some(chain) => (chain.stones, Overlay::Chain(point, chain.colour)),
            None => (Vec::new(), Overlay::Stone(point)),
        };
        let window = Some(Window::around(after.size(), point, &chain));
        let close_up = |title: String, position: Position, overlay: Overlay| Scene {
            position,
            window,
            seats: Vec::new(),
            ..scene(table, &title, overlay)
        };
        // A stone that was played in this round isn't there before it.
        let first = match before.at(point).is_empty() {
            true => close_up(format!("{name}, before its captures"), self.placed.clone(), overlay),
            false => close_up(format!("before {name}"), before, overlay),
        };
        let second = Scene {
            moves: Some(round.moves.clone()),
            removed: round.outcome.removed.clone(),
            ..close_up(format!("after {name}"), after.clone(), Overlay::None)
        };
        [picture(table, "why-before", first), picture(table, "why-after", second)]
    }
}
