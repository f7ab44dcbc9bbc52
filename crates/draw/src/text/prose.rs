//! A scene in sentences, the most important first.

use std::collections::BTreeMap;

use super::joined;
use crate::diagram::{Diagram, Focus, Spot, counted, is_collision, owners, pending, teams_of};
use crate::{Overlay, Scene};
use game::text::capitalised;
use rules::{Colour, Colours, Point};

const ALT_CHARACTERS: usize = 1000;

/// A picture's description, in at most 1000 characters. It lists the stones if they all fit.
pub fn alt_text(scene: &Scene) -> String {
    let diagram = Diagram::of(scene);
    let summary = summary(scene, &diagram, Detail::Counts).join(" ");
    let whole = joined(std::iter::once(summary.clone()).chain(stones(scene)), " ");
    if whole.chars().count() <= ALT_CHARACTERS { whole } else { cut_at_a_word(&summary) }
}

/// The whole scene for a screen reader: plain lines, with the stones grouped by their colours.
pub fn text_list(scene: &Scene) -> String {
    let mut lines = summary(scene, &Diagram::of(scene), Detail::Points);
    lines.extend(stones(scene));
    lines.join("\n")
}

/// Cuts between words, as a cut inside one could turn D14 into D1.
fn cut_at_a_word(text: &str) -> String {
    let Some((end, _)) = text.char_indices().nth(ALT_CHARACTERS) else { return text.to_owned() };
    format!("{}…", text[..end].rsplit_once(' ').map_or("", |(words, _)| words))
}

/// Whether a long set of points is spelled out.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Counts,
    Points,
}

impl Detail {
    fn of(self, points: &[Point], one: &str, many: &str) -> String {
        let count = counted(points.len(), one, many);
        if points.is_empty() || self == Detail::Counts && points.len() > 8 {
            count
        } else {
            format!("{count} at {}", joined(points, ", "))
        }
    }
}

fn summary(scene: &Scene, diagram: &Diagram, detail: Detail) -> Vec<String> {
    let (title, position) = (scene.heading(), &scene.position);
    let mut lines: Vec<String> = Vec::new();
    if !title.is_empty() {
        lines.push(if title.ends_with(['.', '!', '?', '…']) { title } else { title + "." });
    }

    let stones = owners().map(|(teams, name)| {
        (position.stones().filter(|&(_, stone)| teams_of(stone) == teams).count(), name)
    });
    let stones = stones.iter().filter(|(count, _)| *count > 0);
    let stones = stones.map(|(count, name)| format!("{count} {name}"));
    let board = format!("{} by {} Go board", position.size().width(), position.size().height());
    lines.push(match joined(stones, ", ").as_str() {
        "" => format!("Empty {board}."),
        stones => format!("{board}. Stones: {stones}."),
    });

    lines.extend(scene.window.map(|it| format!("A close-up, from {} to {}.", it.from, it.to)));
    lines.extend(overlay(scene, diagram, detail));
    let deeds = scene.distinct_seats().into_iter();
    let deeds =
        joined(deeds.filter_map(|seat| Some(format!("{seat} {}", scene.deed(seat)?))), ", ");
    if !deeds.is_empty() {
        lines.push(format!("This round: {deeds}."));
    }
    let captured = diagram.spots.iter().filter(|(_, spot)| spot.is_captured());
    for (stone, points) in grouped(captured.map(|(&point, spot)| (point, spot.stone()))) {
        lines.push(format!("Captured {stone}: {}.", detail.of(&points, "stone", "stones")));
    }
    lines
}

fn overlay(scene: &Scene, diagram: &Diagram, detail: Detail) -> Vec<String> {
    let chains = diagram.focus.iter().map(|Focus { chain, liberties }| {
        let stones = detail.of(&chain.stones, "stone", "stones");
        let liberties = detail.of(liberties, "liberty", "liberties");
        format!("{} chain of {stones}; {liberties}.", capitalised(chain.colour))
    });
    let heading = match &scene.overlay {
        Overlay::None => return Vec::new(),
        Overlay::Pending { seat, play } => pending(*seat, *play) + ".",
        Overlay::Point(point) => format!("The empty point {point} is marked."),
        Overlay::Atari => format!("In atari: {}.", counted(diagram.focus.len(), "chain", "chains")),
        Overlay::Teams => "Teams only.".to_owned(),
        Overlay::Colour(colour) => {
            let chains = counted(diagram.focus.len(), "chain", "chains");
            format!("{} has {chains}.", capitalised(colour))
        }
        Overlay::Stone(point) | Overlay::Chain(point, _) if diagram.focus.is_empty() => {
            format!("No stone at {point}.")
        }
        Overlay::Stone(point) | Overlay::Chain(point, _) => {
            format!("The stone at {point} is {}.", scene.position.at(*point))
        }
        Overlay::Count { .. } => return count(diagram, detail),
    };
    std::iter::once(heading).chain(chains).collect()
}

fn count(diagram: &Diagram, detail: Detail) -> Vec<String> {
    let mut lines = Vec::new();
    for (teams, name) in owners() {
        let points = diagram.territory(teams);
        if !points.is_empty() || !is_collision(teams) {
            let points = detail.of(&points, "point", "points");
            lines.push(format!("{} territory: {points}.", capitalised(name)));
        }
    }
    let dead = diagram.points(Spot::is_dead);
    if !dead.is_empty() {
        lines.push(format!("Marked dead: {}.", detail.of(&dead, "stone", "stones")));
    }
    lines
}

fn stones(scene: &Scene) -> impl Iterator<Item = String> {
    let shown = move |stone| if scene.overlay == Overlay::Teams { teams_of(stone) } else { stone };
    let stones = scene.position.stones().filter(|&(point, _)| scene.shown().contains(point));
    let groups = grouped(stones.map(move |(point, stone)| (point, shown(stone))));
    groups.map(|(stone, points)| format!("{}: {}.", capitalised(stone), joined(points, ", ")))
}

/// Points by their stones' colours: black's, white's, then collisions.
fn grouped(
    stones: impl Iterator<Item = (Point, Colours)>,
) -> impl Iterator<Item = (Colours, Vec<Point>)> {
    let mut groups: BTreeMap<(bool, Vec<Colour>), Vec<Point>> = BTreeMap::new();
    for (point, stone) in stones {
        groups.entry((is_collision(stone), stone.into())).or_default().push(point);
    }
    groups.into_iter().map(|((_, colours), points)| (colours.into(), points))
}
