//! What a round captured: which chains, whose stones they were, and who took them.

use crate::wording::phrases::{counted, list, points, some};
use crate::wording::{Text, text};
use game::{Resolved, RosterEntry, Table};
use rules::{
    Chain, Collision, Colours, Move, Outcome, Point, Position, Removal, Seat, Size, Step, Team,
};

/// The most captures in one step that get a line each.
const MOST_LINES: usize = 6;

/// A set of stones, with the colours for which it is a whole chain.
pub type Chains<'a> = (Colours, &'a [Point]);

/// The seats and their occupants, for naming players. A seat with no person goes by its own name.
#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub size: Size,
    pub seats: &'a [Seat],
    pub roster: &'a [RosterEntry],
    /// A crowd's rule for collisions. Its stones don't show whose they are.
    pub crowd: Option<Collision>,
}

impl<'a> Cast<'a> {
    pub fn now(table: &'a Table) -> Cast<'a> {
        let (settings, roster) = (&table.settings, &table.roster);
        let crowd = table.is_crowd().then_some(settings.collision);
        Cast { size: settings.size, seats: &settings.seats, roster, crowd }
    }

    /// A turn records only the mover's seat, so a turn-based game uses the current roster.
    pub fn in_round(table: &'a Table, round: &'a Resolved) -> Cast<'a> {
        let roster = if table.settings.rules.takes_turns() { &table.roster } else { &round.asked };
        Cast { roster, ..Cast::now(table) }
    }

    fn names(self, seats: impl Iterator<Item = Seat>) -> Text {
        let mut names: Vec<Text> = Vec::new();
        for seat in seats {
            // The computer may be on both sides, so its seats go by their own names.
            let entry = self.roster.iter().find(|it| it.seat == seat);
            let name = entry.and_then(|it| it.occupant.person()).map_or(seat.into(), Text::from);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        some(names, 4)
    }

    /// "Black (ann and bob)".
    fn team(self, side: Team, seats: impl Iterator<Item = Seat>) -> Text {
        match self.names(seats.filter(|seat| seat.team() == side)) {
            who if who.is_empty() || who == side.colour().into() => side.into(),
            who => text!("{side} ({who})", side, who),
        }
    }

    /// "Black (ann) and White (cy)".
    pub fn teams(self, seats: &[Seat]) -> Text {
        let sides = Team::BOTH.into_iter().filter(|&side| seats.iter().any(|it| it.team() == side));
        list(sides.map(|side| self.team(side, seats.iter().copied())))
    }

    /// Like [`Cast::teams`], for the seats that played `stones`. `moves` are the last round's.
    pub fn owners(self, moves: &[(Seat, Move)], stones: &[(Point, Colours)]) -> Text {
        if self.crowd.is_some() {
            return list(stones.iter().fold(Colours::NONE, |all, it| all | it.1).teams());
        }
        let mut owners = Vec::new();
        for &(point, colours) in stones {
            let movers = moves.iter().filter(|(_, play)| play.point() == Some(point));
            let movers = Vec::from_iter(movers.map(|&(seat, _)| seat));
            if !movers.is_empty() {
                owners.extend(movers);
            } else if colours.teams().count() > 1 && colours.seconds().count() > 1 {
                // The stone's colours don't tell which player of each pair took part in the
                // collision.
                return list(Team::BOTH);
            } else {
                owners.extend(self.seats.iter().filter(|seat| colours.includes(seat.colours())));
            }
        }
        self.teams(&Vec::from_iter(self.seats.iter().copied().filter(|it| owners.contains(it))))
    }

    /// "Black (ann) lost 2 stones and White (cy) lost 1 stone".
    pub fn losses(self, moves: &[(Seat, Move)], stones: &[&Removal]) -> Text {
        let (shared, own): (Vec<_>, Vec<_>) =
            stones.iter().map(|it| (it.point, it.colours)).partition(|it| it.1.teams().count() > 1);
        let mut losses = Vec::new();
        for side in Team::BOTH {
            let lost =
                Vec::from_iter(own.iter().copied().filter(|it| it.1.contains(side.colour())));
            let (who, stones) = (self.owners(moves, &lost), counted(lost.len(), "stone"));
            let who = if who.is_empty() { side.into() } else { who };
            losses.extend((!lost.is_empty()).then(|| text!("{who} lost {stones}", who, stones)));
        }
        let (who, stones) = (self.owners(moves, &shared), counted(shared.len(), "shared stone"));
        losses.extend((!shared.is_empty()).then(|| text!("{who} lost {stones}", who, stones)));
        list(losses)
    }

    /// The moves that filled those stones' last liberties: from outside, or else from inside.
    pub fn takers(self, moves: &[(Seat, Move)], stones: &[Point]) -> Vec<(Seat, Point)> {
        let moves = self.crowd.unwrap_or_default().survivors(moves);
        let placed = moves.iter().filter_map(|&(seat, play)| Some((seat, play.point()?)));
        let (inside, mut outside): (Vec<_>, Vec<_>) =
            placed.partition(|(_, at)| stones.contains(at));
        outside.retain(|&(_, at)| self.size.neighbours(at).any(|next| stones.contains(&next)));
        if outside.is_empty() { inside } else { outside }
    }

    /// "White (cy) lost 1 stone to Black (ann)."
    pub fn who_lost(self, moves: &[(Seat, Move)], stones: &[&Removal]) -> Text {
        let at: Vec<Point> = stones.iter().map(|stone| stone.point).collect();
        let seats: Vec<Seat> = self.takers(moves, &at).into_iter().map(|(seat, _)| seat).collect();
        let involved =
            stones.iter().map(|it| it.colours).chain(seats.iter().map(|it| it.colours()));
        let is_one_team = involved.fold(Colours::NONE, |all, one| all | one).teams().count() == 1;
        let (losses, takers) = (self.losses(moves, stones), self.teams(&seats));
        match (seats.is_empty(), is_one_team) {
            (true, _) => text!("{losses}.", losses),
            (_, true) => text!(
                "{losses} to its own team's move ({who}).",
                losses,
                who = self.names(seats.iter().copied())
            ),
            _ => text!("{losses} to {takers}.", losses, takers),
        }
    }
}

/// A line for each capture, in its two steps, with what the first step saved.
pub fn captures(cast: Cast<'_>, moves: &[(Seat, Move)], outcome: &Outcome) -> Text {
    let mut text = Text::default();
    for step in [Step::Old, Step::New] {
        let chains = outcome.captures.iter().filter(|it| it.step == step).map(|it| &it.chain);
        let clusters = clusters(by_stones(chains));
        for cluster in clusters.iter().take(MOST_LINES) {
            let is_in = |stone: &&Removal| cluster.iter().any(|it| it.1.contains(&stone.point));
            let stones: Vec<&Removal> = outcome.removed.iter().filter(is_in).collect();
            let (chains, who) = (chain_names(cluster), cast.who_lost(moves, &stones));
            text.line(match step == Step::New && outcome.removed_in(Step::Old).next().is_some() {
                true => text!(
                    "**Then captured**, as new chains go second: {chains}. {who}",
                    chains,
                    who
                ),
                false => text!("**Captured**: {chains}. {who}", chains, who),
            });
        }
        if clusters.len() > MOST_LINES {
            let more = counted(clusters.len() - MOST_LINES, "more capture");
            text.line(text!("The picture shows {more}.", more));
        }
        if step == Step::Old && !outcome.saved.is_empty() {
            let saved = chain_names(&largest(by_stones(&outcome.saved)));
            text.add(text!("Old chains go first, which saved {saved}.", saved));
        }
    }
    // Go players are surprised when a stone is captured while its team's chain has a liberty.
    let by_second_colour = outcome.removed.iter().any(|stone| {
        let mut holding =
            outcome.captures.iter().filter(|it| it.chain.stones.contains(&stone.point));
        holding.all(|it| it.chain.colour.team().is_none())
    });
    text.add(by_second_colour.then_some("One colour with no liberty is enough."));
    text
}

/// Groups chains of different colours that have exactly the same stones, to name them once.
pub fn by_stones<'a>(chains: impl IntoIterator<Item = &'a Chain>) -> Vec<Chains<'a>> {
    let mut groups: Vec<Chains<'a>> = Vec::new();
    for chain in chains {
        match groups.iter_mut().find(|(_, stones)| *stones == chain.stones) {
            Some((colours, _)) => *colours |= chain.colour.into(),
            None => groups.push((chain.colour.into(), &chain.stones)),
        }
    }
    groups
}

/// Leaves out the chains that lie within another, as they add no stone.
fn largest(chains: Vec<Chains<'_>>) -> Vec<Chains<'_>> {
    let lies_within = |inner: &[Point], outer: &[Point]| {
        inner.len() < outer.len() && inner.iter().all(|at| outer.binary_search(at).is_ok())
    };
    let is_largest = |it: &&Chains<'_>| !chains.iter().any(|other| lies_within(it.1, other.1));
    chains.iter().filter(is_largest).copied().collect()
}

/// Chains that share stones are one capture, so that no stone is counted twice.
fn clusters(chains: Vec<Chains<'_>>) -> Vec<Vec<Chains<'_>>> {
    let mut clusters: Vec<Vec<Chains<'_>>> = Vec::new();
    for chain in largest(chains) {
        let overlaps =
            |other: &Chains<'_>| other.1.iter().any(|at| chain.1.binary_search(at).is_ok());
        let joined = clusters.extract_if(.., |cluster| cluster.iter().any(overlaps));
        let cluster = joined.flatten().chain([chain]).collect();
        clusters.push(cluster);
    }
    clusters
}

fn chain_names(chains: &[Chains<'_>]) -> Text {
    let mut text = Text::default();
    for &(colours, stones) in chains.iter().take(MOST_LINES) {
        text.push(if text.is_empty() { "" } else { "; " });
        let (names, stones) = (list(colours.iter()), points(stones));
        text.push(match colours.iter().count() {
            1 => text!("the {names} chain at {stones}", names, stones),
            _ => text!("the {names} chains at {stones}", names, stones),
        });
    }
    let more = chains.len().saturating_sub(MOST_LINES);
    text.push((more > 0).then(|| text!("; and {more} more", more)));
    text
}

/// Names the chains in atari, except those that were in atari `before` with the same stones and
/// liberty.
pub fn new_in_atari(position: &Position, before: &Position) -> Option<Text> {
    let (known, mut chains) = (before.in_atari(), position.in_atari());
    chains.retain(|chain| !known.contains(chain));
    atari_names(position, &chains, 4).map(|chains| text!("Now in atari: {chains}.", chains))
}

pub fn in_atari(position: &Position) -> Option<Text> {
    atari_names(position, &position.in_atari(), 10)
        .map(|chains| text!("In atari: {chains}.", chains))
}

/// Names up to `most` chains, the largest first.
fn atari_names(position: &Position, chains: &[(Chain, Point)], most: usize) -> Option<Text> {
    let mut groups = by_stones(chains.iter().map(|(chain, _)| chain));
    groups.sort_by_key(|(_, stones)| std::cmp::Reverse(stones.len()));
    let names = groups.iter().map(|&(colours, stones)| {
        let (at, count) = (stones.first().copied(), stones.len());
        let teams = stones
            .iter()
            .flat_map(|&it| position.at(it).teams())
            .map(Team::colour)
            .collect::<Colours>();
        let chain = match (colours.teams().next(), &teams.teams().collect::<Vec<_>>()[..]) {
            (None, &[side]) => text!("{side}'s {colours} {at}", side, colours, at),
            (None, _) => text!("both teams' {colours} {at}", colours, at),
            _ => text!("{colours} {at}", colours, at),
        };
        if count == 1 { chain } else { text!("{chain} ({count} stones)", chain, count) }
    });
    (!groups.is_empty()).then(|| some(names, most))
}
