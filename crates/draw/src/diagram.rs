//! What a scene shows on each point, whatever the medium.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::{Overlay, Scene};
use rules::{Chain, Colour, Colours, Move, Point, Position, Seat};

/// What is shown on one point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    Stone(Colours),
    /// Placed this round, and still standing.
    Played(Colours),
    /// Taken off this round.
    Captured(Colours),
    /// Placed and taken off in the same round.
    PlayedAndCaptured(Colours),
    Pending(Colours),
    /// An empty point that is pointed at.
    Pointed,
    /// A stone outside the chains in focus. It is shown without its second colours.
    Dimmed(Colours),
    /// A stone of a chain in focus.
    Chained(Colours),
    /// The stone whose chains are in focus.
    Chosen(Colours),
    /// A liberty of the chains of these colours.
    Liberty(Colours),
    /// An empty point that scores for these teams.
    Territory(Colours),
    Dead {
        stone: Colours,
        owners: Colours,
    },
}

/// A chain that an overlay points out.
pub(super) struct Focus {
    pub chain: Chain,
    pub liberties: Vec<Point>,
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {}",
            self.chain.colour,
            counted(self.liberties.len(), "liberty", "liberties")
        )
    }
}

pub(super) struct Diagram {
    /// Only points that are on the board and show something.
    pub spots: BTreeMap<Point, Spot>,
    pub focus: Vec<Focus>,
}

impl Diagram {
    pub fn of(scene: &Scene) -> Diagram {
        let position = &scene.position;
        let spots = position.stones().map(|(point, stone)| (point, Spot::Stone(stone))).collect();
        let mut diagram = Diagram { spots, focus: Vec::new() };
        match &scene.overlay {
            Overlay::None => diagram.mark_round(scene, |stone| stone),
            Overlay::Teams => diagram.mark_round(scene, teams_of),
            Overlay::Pending { seat, play } => {
                if let Some(point) = play.point()
                    && position.check(*play).is_ok()
                {
                    diagram.spots.insert(point, Spot::Pending(seat.colours()));
                }
            }
            Overlay::Colour(colour) => {
                let shown = |stone| teams_of(stone) | Colours::from(*colour);
                diagram.focus_on(position, position.chains(*colour), shown);
            }
            Overlay::Stone(point) => diagram.mark_chains_of(position, *point, position.at(*point)),
            Overlay::Chain(point, colour) => {
                diagram.mark_chains_of(position, *point, (*colour).into())
            }
            Overlay::Point(point) => _ = diagram.spots.entry(*point).or_insert(Spot::Pointed),
            Overlay::Atari => {
                let chains = position.in_atari().into_iter().map(|(chain, _)| chain);
                diagram.focus_on(position, chains.collect(), |stone| stone);
                diagram.mark_liberties();
            }
            Overlay::Count { dead } => diagram.mark_territory(position, dead),
        }
        diagram.spots.retain(|&point, _| scene.shown().contains(point));
        diagram
    }

    /// The points whose spot passes a test, in order.
    pub fn points(&self, test: impl Fn(Spot) -> bool) -> Vec<Point> {
        self.spots.iter().filter(|&(_, &spot)| test(spot)).map(|(&point, _)| point).collect()
    }

    /// The points, bare or under a dead stone, that score for exactly these teams.
    pub fn territory(&self, teams: Colours) -> Vec<Point> {
        self.points(|spot| {
            matches!(spot, Spot::Territory(owners) | Spot::Dead { owners, .. } if owners == teams)
        })
    }

    fn mark_round(&mut self, scene: &Scene, shown: fn(Colours) -> Colours) {
        let played: BTreeSet<Point> =
            scene.moves.iter().flatten().filter_map(|(_, play)| play.point()).collect();
        for (point, stone) in scene.position.stones() {
            let spot = if played.contains(&point) { Spot::Played } else { Spot::Stone };
            self.spots.insert(point, spot(shown(stone)));
        }
        for gone in scene.removed.iter().filter(|gone| scene.position.size().contains(gone.point)) {
            let spot =
                if played.contains(&gone.point) { Spot::PlayedAndCaptured } else { Spot::Captured };
            self.spots.entry(gone.point).or_insert(spot(shown(gone.colours)));
        }
    }

    fn focus_on(
        &mut self,
        position: &Position,
        chains: Vec<Chain>,
        shown: impl Fn(Colours) -> Colours,
    ) {
        self.spots.extend(position.stones().map(|(at, stone)| (at, Spot::Dimmed(teams_of(stone)))));
        for chain in chains {
            self.spots
                .extend(chain.stones.iter().map(|&at| (at, Spot::Chained(shown(position.at(at))))));
            self.focus.push(Focus { liberties: position.liberties(&chain), chain });
        }
    }

    fn mark_chains_of(&mut self, position: &Position, point: Point, colours: Colours) {
        let stone = position.at(point);
        if stone.is_empty() {
            return;
        }
        let chains = colours.iter().filter_map(|colour| position.chain(point, colour));
        self.focus_on(position, chains.collect(), |stone| stone);
        self.spots.insert(point, Spot::Chosen(stone));
        self.mark_liberties();
    }

    fn mark_liberties(&mut self) {
        for Focus { chain, liberties } in &self.focus {
            for &liberty in liberties {
                let spot = self.spots.entry(liberty).or_insert(Spot::Liberty(Colours::NONE));
                if let Spot::Liberty(colours) = spot {
                    *colours |= chain.colour.into();
                }
            }
        }
    }

    fn mark_territory(&mut self, position: &Position, dead: &[Point]) {
        let territory: BTreeMap<Point, Colours> =
            position.without(dead.iter().copied()).territory().into_iter().collect();
        self.spots.extend(territory.iter().map(|(&at, &owners)| (at, Spot::Territory(owners))));
        for &point in dead.iter().filter(|&&point| !position.at(point).is_empty()) {
            let owners = territory.get(&point).copied().unwrap_or_default();
            self.spots.insert(point, Spot::Dead { stone: position.at(point), owners });
        }
    }
}

impl Spot {
    /// The colours of the stone shown here: none on a point that is shown as empty.
    pub fn stone(self) -> Colours {
        match self {
            Spot::Stone(stone)
            | Spot::Played(stone)
            | Spot::Captured(stone)
            | Spot::PlayedAndCaptured(stone)
            | Spot::Pending(stone)
            | Spot::Dimmed(stone)
            | Spot::Chained(stone)
            | Spot::Chosen(stone)
            | Spot::Dead { stone, .. } => stone,
            Spot::Liberty(_) | Spot::Territory(_) | Spot::Pointed => Colours::NONE,
        }
    }

    pub fn is_captured(self) -> bool {
        matches!(self, Spot::Captured(_) | Spot::PlayedAndCaptured(_))
    }

    pub fn is_dead(self) -> bool {
        matches!(self, Spot::Dead { .. })
    }
}

/// What a seat did in a round.
#[derive(Clone, Copy)]
pub(super) enum Deed {
    Made(Move),
    Missed,
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Deed::Made(play) => play.fmt(f),
            Deed::Missed => f.write_str("missed"),
        }
    }
}

impl Scene {
    /// What a seat did, or `None` unless the scene shows a round.
    pub(super) fn deed(&self, seat: Seat) -> Option<Deed> {
        let made = self.moves.as_ref()?.iter().find(|(by, _)| *by == seat);
        // Seats with no second colour take turns, so none misses a round.
        made.map(|&(_, play)| Deed::Made(play)).or(seat.second().map(|_| Deed::Missed))
    }

    /// The title as one line of bounded length, safe inside a code block.
    pub(super) fn heading(&self) -> String {
        let plain = self.title.replace(|c: char| c.is_control() || c == '`', " ");
        shorten(&plain.split_whitespace().collect::<Vec<_>>().join(" "), 100)
    }

    /// The seats without repeats, each black seat before the white one that faces it.
    pub(super) fn distinct_seats(&self) -> Vec<Seat> {
        let mut seats = Vec::new();
        for &seat in &self.seats {
            for seat in [seat.min(seat.opposite()), seat.max(seat.opposite())] {
                if self.seats.contains(&seat) && !seats.contains(&seat) {
                    seats.push(seat);
                }
            }
        }
        seats
    }
}

/// Each way that a point can score, with its name.
pub(super) fn owners() -> [(Colours, &'static str); 3] {
    let (black, white) = (Colours::from(Colour::Black), Colours::from(Colour::White));
    [(black, "black"), (white, "white"), (black | white, "shared")]
}

pub(super) fn teams_of(stone: Colours) -> Colours {
    stone.teams().map(|team| team.colour()).collect()
}

/// Whether only several seats together could have made this stone.
pub(super) fn is_collision(stone: Colours) -> bool {
    stone.teams().count() > 1 || stone.seconds().count() > 1
}

pub(super) fn pending(seat: Seat, play: Move) -> String {
    match play {
        Move::Play(point) => format!("Pending: {seat} at {point}"),
        Move::Pass => format!("Pending: {seat} passes"),
    }
}

/// `1 liberty`, `2 liberties`.
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// At most `most` characters, ending in an ellipsis if any were cut.
pub(super) fn shorten(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.to_owned();
    }
    let kept: String = text.chars().take(most.saturating_sub(1)).collect();
    format!("{}…", kept.trim_end())
}
