//! Cross-tables that are narrow enough for a phone.

use std::collections::BTreeSet;

use crate::wording::phrases::list;
use crate::wording::{Span, Text, text};
use game::PersonId;
use game::club::tournament::{Line, Outcome, Pairing, Points, Standings, TieBreak, Tournament};

/// More of a Swiss tournament's rounds than this would make each row wrap.
const MOST_ROUNDS: usize = 6;

/// What there is a column for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Columns {
    Opponents,
    Rounds,
    Games,
}

/// How one game went for one player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Win,
    Tie,
    Loss,
    ForfeitWin,
    ForfeitLoss,
    Void,
    Playing,
}

impl Mark {
    fn of(pairing: &Pairing, person: PersonId) -> Mark {
        match (pairing.outcome, pairing.points(person)) {
            (None, _) => Mark::Playing,
            (Some(Outcome::Void), _) => Mark::Void,
            _ if pairing.walked_out.contains(&person) => Mark::ForfeitLoss,
            (Some(Outcome::WonByForfeit(_)), Points::WIN) => Mark::ForfeitWin,
            (Some(Outcome::WonByForfeit(_)), _) => Mark::ForfeitLoss,
            (_, Points::WIN) => Mark::Win,
            (_, Points::TIE) => Mark::Tie,
            _ => Mark::Loss,
        }
    }

    /// In a table of rounds an opponent's number follows, so results are letters and not digits.
    fn symbol(self, columns: Columns) -> &'static str {
        match (self, columns) {
            (Mark::Win, Columns::Rounds) => "W",
            (Mark::Tie, Columns::Rounds) => "T",
            (Mark::Loss, Columns::Rounds) => "L",
            (Mark::Win, _) => "1",
            (Mark::Tie, _) => "½",
            (Mark::Loss, _) => "0",
            (Mark::ForfeitWin, _) => "+",
            (Mark::ForfeitLoss, _) => "-",
            (Mark::Void, _) => "v",
            (Mark::Playing, _) => "?",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Mark::Win => "a win",
            Mark::Tie => "a tie",
            Mark::Loss => "a loss",
            Mark::ForfeitWin => "a point by forfeit",
            Mark::ForfeitLoss => "a forfeit",
            Mark::Void => "void, with no points",
            Mark::Playing => "being played",
        }
    }
}

pub struct CrossTable<'a> {
    pub tournament: &'a Tournament,
    pub games: &'a [&'a Pairing],
    pub standings: &'a Standings,
    pub columns: Columns,
}

impl CrossTable<'_> {
    /// The table, and under it what its marks mean.
    pub fn write(&self) -> Text {
        let Standings { lines, ties } = self.standings;
        let has_sb = ties.iter().any(|tie| tie.broken_by == Some(TieBreak::SonnebornBerger));
        let row = |number: String, cells: Vec<String>, points: String, sb: String| {
            let all = [number].into_iter().chain(cells).chain([points]);
            Vec::from_iter(all.chain(has_sb.then_some(sb)))
        };
        let mut grid = vec![row("#".into(), self.heads(), "Pts".into(), "SB".into())];
        let (mut names, mut marks) = (vec![Text::default()], BTreeSet::new());
        for (number, &Line { person, points, sonneborn_berger, .. }) in (1_usize..).zip(lines) {
            let cells = self.cells(person, &mut marks);
            grid.push(row(
                number.to_string(),
                cells,
                points.to_string(),
                sonneborn_berger.to_string(),
            ));
            names.push(match self.tournament.has(person) {
                true => person.into(),
                false if self.tournament.entrant(person).is_none() => {
                    text!("{person} (stood in)", person)
                }
                false => text!("{person} (left)", person),
            });
        }
        let mut text = Text::from(Span::Rows(aligned(&grid).into_iter().zip(names).collect()));
        text.line(self.legend(marks));
        text
    }

    fn rounds(&self) -> std::ops::RangeInclusive<usize> {
        self.tournament.round.saturating_sub(MOST_ROUNDS) + 1..=self.tournament.round
    }

    /// Past 9 a column goes by its last digit, so that it stays one character wide.
    fn heads(&self) -> Vec<String> {
        let digits = |count: usize| (1..=count).map(|number| (number % 10).to_string()).collect();
        match self.columns {
            Columns::Opponents => digits(self.standings.lines.len()),
            Columns::Rounds => self.rounds().map(|round| format!("R{round}")).collect(),
            Columns::Games => digits(self.games.len()),
        }
    }

    fn cells(&self, person: PersonId, marks: &mut BTreeSet<Mark>) -> Vec<String> {
        let lines = &self.standings.lines;
        let mut mark = |game: &Pairing| {
            let mark = Mark::of(game, person);
            marks.insert(mark);
            mark.symbol(self.columns).to_owned()
        };
        let own = || self.games.iter().filter(|game| game.has(person));
        match self.columns {
            Columns::Opponents => Vec::from_iter(lines.iter().map(|rival| {
                let game = own().find(|game| game.rivals(person) == [rival.person]);
                game.map_or("x".to_owned(), |game| mark(game))
            })),
            Columns::Rounds => Vec::from_iter(self.rounds().map(|round| {
                let Some(game) = own().find(|game| game.round == round) else {
                    let had_bye = self.tournament.byes.contains(&(round, person));
                    return if had_bye { "bye" } else { "" }.to_owned();
                };
                let rows =
                    (1_usize..).zip(lines).filter(|(_, it)| game.rivals(person) == [it.person]);
                rows.fold(mark(game), |cell, (row, _)| format!("{cell}{row}"))
            })),
            Columns::Games => {
                Vec::from_iter(self.games.iter().map(|game| match game.has(person) {
                    true => mark(game),
                    false => String::new(),
                }))
            }
        }
    }

    fn legend(&self, mut marks: BTreeSet<Mark>) -> Text {
        let mut text = match self.columns {
            Columns::Opponents => text!("Column 1 has the games against row 1, and so on."),
            Columns::Rounds => text!("Each number after a mark is the opponent's row."),
            Columns::Games => text!("Each column is a game."),
        };
        if self.columns != Columns::Rounds && self.heads().len() > 9 {
            text.add("Past 9, a column is headed by its last digit.");
        }
        // 1, ½ and 0 need no legend.
        marks.retain(|&mark| mark > Mark::Loss || self.columns == Columns::Rounds);
        let explained = |mark: Mark| {
            text!(
                "`{symbol}` is {meaning}",
                symbol = mark.symbol(self.columns),
                meaning = mark.meaning()
            )
        };
        if !marks.is_empty() {
            text.add(text!("{marks}.", marks = list(marks.into_iter().map(explained))));
        }
        text.add((!self.tournament.byes.is_empty()).then_some("A bye is 1 point."));
        text
    }
}

/// Each row with its cells right-aligned, in columns as wide as they need to be.
fn aligned(grid: &[Vec<String>]) -> Vec<String> {
    let width =
        |column: usize| grid.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..grid[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
        cells.collect::<Vec<_>>().join(" ")
    };
    grid.iter().map(line).collect()
}
