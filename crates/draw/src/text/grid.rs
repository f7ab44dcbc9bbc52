//! A scene as a monospace board. A cell is a flag, then the team, then the second colour: `>Xr`.

use super::joined;
use crate::diagram::{Diagram, Focus, Spot, owners, pending};
use crate::{Overlay, Scene, Window};
use rules::{Colour, Colours, Point};

/// The key wraps to the board's width, but never narrower than this.
const LEAST_WIDTH: usize = 40;
/// A list in the key stops at this many entries, so that the board and its key fit in one message.
const MOST_LISTED: usize = 16;

/// The board with coordinates and a short key, for a code block.
pub fn text_grid(scene: &Scene) -> String {
    grid_with(scene, rows)
}

/// `draw` gives the board's own lines, whose symbols must be those of [`cell`].
pub(super) fn grid_with(scene: &Scene, draw: fn(Window, &Diagram) -> Vec<String>) -> String {
    let diagram = Diagram::of(scene);
    let mut lines = vec![scene.heading()];
    let width = rows(scene.shown(), &diagram).iter().map(String::len).fold(LEAST_WIDTH, usize::max);
    lines.extend(draw(scene.shown(), &diagram));
    for entries in [symbols(&diagram), mixtures(&diagram), remarks(scene, &diagram)] {
        lines.extend(wrapped(entries, width));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn rows(shown: Window, diagram: &Diagram) -> Vec<String> {
    let cell =
        |point| diagram.spots.get(&point).map_or_else(|| " .".to_owned(), |&spot| cell(spot));
    let least = 1 + shown.to.column_name().len();
    let width = diagram.spots.keys().map(|&point| cell(point).len()).fold(least, usize::max);
    let line = |label: String, row: u8, cell: &dyn Fn(Point) -> String| {
        let cells = shown.columns().filter_map(|column| Point::new(column, row));
        let cells = joined(cells.map(|point| format!("{:width$}", cell(point))), "");
        format!("{label:>2}{}", cells.trim_end())
    };
    let letters = line(String::new(), 0, &|point| format!(" {}", point.column_name()));
    let rows = shown.rows().rev().map(|row| line((row + 1).to_string(), row, &cell));
    std::iter::once(letters).chain(rows).collect()
}

pub(super) fn cell(spot: Spot) -> String {
    let flag = match spot {
        Spot::Captured(_) | Spot::PlayedAndCaptured(_) => return " *".to_owned(),
        Spot::Dimmed(_) => return " -".to_owned(),
        Spot::Territory(teams) => return format!(" {}", territory_symbol(teams)),
        Spot::Pointed => return " ?".to_owned(),
        Spot::Liberty(_) => return " ~".to_owned(),
        Spot::Stone(_) | Spot::Chained(_) => ' ',
        Spot::Played(_) | Spot::Chosen(_) => '>',
        Spot::Pending(_) => '?',
        Spot::Dead { .. } => '!',
    };
    let mut cell = format!("{flag}{}", team_symbol(spot.stone()));
    cell.extend(second_symbol(spot.stone()));
    cell
}

fn team_symbol(stone: Colours) -> char {
    match (stone.contains(Colour::Black), stone.contains(Colour::White)) {
        (true, false) => 'X',
        (false, true) => 'O',
        _ => '#',
    }
}

fn territory_symbol(teams: Colours) -> char {
    match team_symbol(teams) {
        '#' => '=',
        team => team.to_ascii_lowercase(),
    }
}

fn second_symbol(stone: Colours) -> Option<char> {
    match stone.seconds().collect::<Vec<_>>()[..] {
        [] => None,
        [colour] => Some(letter(colour)),
        _ => Some('+'),
    }
}

fn letter(colour: Colour) -> char {
    match colour {
        // `p` and `b` are taken by purple and blue.
        Colour::Pink => 'k',
        Colour::Brown => 'n',
        _ => colour.name().chars().next().unwrap_or('?'),
    }
}

/// The stones that the grid spells out.
fn spelled(diagram: &Diagram) -> impl Iterator<Item = (Point, Colours)> {
    let spots = diagram.spots.iter();
    let spots = spots.filter(|(_, spot)| !spot.is_captured() && !matches!(spot, Spot::Dimmed(_)));
    spots.map(|(&point, spot)| (point, spot.stone()))
}

/// The meaning of each symbol in use.
fn symbols(diagram: &Diagram) -> Vec<String> {
    let mut key = vec!["X black".to_owned(), "O white".to_owned()];
    if spelled(diagram).any(|(_, stone)| stone.teams().count() > 1) {
        key.push("# both".to_owned());
    }
    let colours = spelled(diagram).fold(Colours::NONE, |all, (_, stone)| all | stone);
    key.extend(colours.seconds().map(|colour| format!("{} {colour}", letter(colour))));

    let mut marks: Vec<&str> = (diagram.spots.values())
        .filter_map(|spot| match spot {
            Spot::Played(_) => Some("> this round"),
            Spot::Captured(_) | Spot::PlayedAndCaptured(_) => Some("* captured"),
            Spot::Pending(_) => Some("? pending"),
            Spot::Pointed => Some("? this point"),
            Spot::Dimmed(_) => Some("- other stone"),
            Spot::Chosen(_) => Some("> this stone"),
            Spot::Liberty(_) => Some("~ liberty"),
            Spot::Dead { .. } => Some("! dead"),
            Spot::Stone(_) | Spot::Chained(_) | Spot::Territory(_) => None,
        })
        .collect();
    marks.sort_unstable();
    marks.dedup();
    key.extend(marks.into_iter().map(str::to_owned));
    key
}

/// The second colours of the stones that have too many for a cell.
fn mixtures(diagram: &Diagram) -> Vec<String> {
    let mixed = spelled(diagram).filter(|(_, stone)| stone.seconds().count() > 1);
    let letters = |stone: Colours| stone.seconds().map(letter).collect::<String>();
    listed(
        "+ several:",
        mixed.map(|(point, stone)| format!("{point}={}", letters(stone))).collect(),
    )
}

fn remarks(scene: &Scene, diagram: &Diagram) -> Vec<String> {
    match &scene.overlay {
        Overlay::None | Overlay::Teams | Overlay::Point(_) | Overlay::Atari => Vec::new(),
        Overlay::Pending { seat, play } => vec![pending(*seat, *play)],
        Overlay::Colour(colour) if diagram.focus.is_empty() => {
            vec![format!("No stone has {colour}")]
        }
        Overlay::Colour(colour) => {
            let mut chains: Vec<(usize, Point)> = (diagram.focus.iter())
                .filter_map(|focus| Some((focus.liberties.len(), *focus.chain.stones.first()?)))
                .collect();
            // Fewest liberties first, so that those chains are still listed if the list is cut.
            chains.sort_unstable();
            let chains = chains.iter().map(|(liberties, stone)| format!("{stone}={liberties}"));
            listed(&format!("Liberties of {colour} chains:"), chains.collect())
        }
        Overlay::Stone(point) | Overlay::Chain(point, _) if diagram.focus.is_empty() => {
            vec![format!("No stone at {point}")]
        }
        Overlay::Stone(_) | Overlay::Chain(..) => {
            diagram.focus.iter().map(Focus::to_string).collect()
        }
        Overlay::Count { .. } => {
            let territory = owners().map(|(teams, name)| {
                format!("{} {name} {}", territory_symbol(teams), diagram.territory(teams).len())
            });
            listed("Territory:", territory.into())
        }
    }
}

fn listed(heading: &str, mut entries: Vec<String>) -> Vec<String> {
    if entries.len() > MOST_LISTED {
        let more = entries.split_off(MOST_LISTED).len();
        entries.push(format!("and {more} more"));
    }
    if !entries.is_empty() {
        entries.insert(0, heading.to_owned());
    }
    entries
}

fn wrapped(entries: Vec<String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.len() + 2 + entry.len() <= width => line.extend(["  ", &entry]),
            _ => lines.push(entry),
        }
    }
    lines
}
