//! How a tournament stands, and why each tie was broken as it was.

use super::table::{Columns, CrossTable};
use super::{heading, how_to_enter, kind, points, progress};
use crate::wording::phrases::{by, commas, list, own};
use crate::wording::{Kind, Message, Span, Text, text};
use game::PersonId;
use game::club::tournament::{
    Format, Pairing, Points, Standings, State, TITLE_GAMES, Tie, TieBreak, Tournament,
};

/// With more people than this in a tie, the table's own column gives their figures.
const MOST_NAMED: usize = 6;

pub fn message(tournament: &Tournament) -> Message {
    let (heading, kind, progress) =
        (heading(tournament), kind(&tournament.terms), progress(tournament));
    let mut text = text!("**{heading}**, {kind}: {progress}.", heading, kind, progress);
    if tournament.pairings.is_empty() {
        let entrants = Vec::from_iter(tournament.entrants.iter().map(|it| it.person));
        text.line((!entrants.is_empty()).then(|| text!("Entered: {all}.", all = list(entrants))));
        text.line((tournament.state == State::Entries).then(|| how_to_enter(tournament)));
        return Message::new(Kind::Info, text);
    }
    text.line(title_holder_asked(tournament, Span::Name));
    text.paragraph(tables(tournament));
    Message::new(Kind::Info, text)
}

/// A tournament's cross-table. A championship has two, once its title match has begun.
pub(crate) fn tables(tournament: &Tournament) -> Text {
    let columns = match tournament.terms.format {
        Format::RoundRobin | Format::Championship => Columns::Opponents,
        Format::Swiss => Columns::Rounds,
        Format::Match | Format::Mixer => Columns::Games,
    };
    let main = table(tournament, &tournament.main_games(), &tournament.standings(), columns);
    let Some(title) = tournament.title_standings() else { return main };
    let mut text = text!("**The match for the title**");
    text.line(table(tournament, &tournament.title_games(), &title, Columns::Games));
    if !tournament.main_games().is_empty() {
        text.paragraph(text!("**The round-robin**"));
        text.line(main);
    }
    text
}

fn table(
    tournament: &Tournament,
    games: &[&Pairing],
    standings: &Standings,
    columns: Columns,
) -> Text {
    let mut text = CrossTable { tournament, games, standings, columns }.write();
    // Until a game has ended everyone is level, and that needs no explaining.
    if games.iter().any(|game| game.is_over()) {
        let is_title = tournament.terms.format == Format::Championship && columns == Columns::Games;
        text.paragraph(ties(tournament, &standings.ties, is_title));
    }
    text
}

fn ties(tournament: &Tournament, ties: &[Tie], is_title: bool) -> Text {
    let (mut text, format) = (Text::default(), tournament.terms.format);
    for tie in ties {
        let (who, place) =
            (list(tie.people.iter().map(|(it, _)| it.person)), tie.people[0].0.place);
        text.line(match tie.broken_by {
            Some(by) => broken(tie, by, format, is_title),
            None if tournament.is_live() => continue,
            None => text!("- Nothing separates {who}, so they share place {place}.", who, place),
        });
    }
    if tournament.is_live() && ties.iter().any(|tie| tie.broken_by.is_none()) {
        text.line(text!("- For now, those whom nothing separates share a place."));
    }
    let speaks_of_it = |tie: &Tie| tie.broken_by == Some(TieBreak::SonnebornBerger);
    if ties.iter().any(speaks_of_it) {
        text.paragraph(text!(
            "Sonneborn-Berger (SB) adds up the points of the opponents whom a player beat, and half the points of those with whom they tied."
        ));
    }
    text
}

fn broken(tie: &Tie, by: TieBreak, format: Format, is_title: bool) -> Text {
    let level = points(tie.people[0].0.points);
    let figures = commas(tie.people.iter().map(|&(line, figure)| {
        let figure =
            if by == TieBreak::RatingAtEntry { figure.into() } else { own(Points(figure)) };
        text!("{who} {figure}", who = line.person, figure)
    }));
    let order = list(tie.people.iter().map(|(line, _)| line.person));
    match by {
        TieBreak::EachOther if tie.people.len() == 2 => {
            let (winner, loser) = (tie.people[0].0.person, tie.people[1].0.person);
            text!(
                "- On {level}, {winner} is ahead of {loser} by winning their game.",
                level,
                winner,
                loser
            )
        }
        TieBreak::EachOther => {
            text!("- On {level}, the games between them decide: {figures}.", level, figures)
        }
        TieBreak::SonnebornBerger if tie.people.len() > MOST_NAMED => {
            text!(
                "- On {level}, Sonneborn-Berger orders {count} players.",
                level,
                count = tie.people.len()
            )
        }
        TieBreak::SonnebornBerger if format == Format::RoundRobin => text!(
            "- On {level}, with equal results among those tied, Sonneborn-Berger decides: {figures}.",
            level,
            figures
        ),
        TieBreak::SonnebornBerger => {
            text!("- On {level}, Sonneborn-Berger decides: {figures}.", level, figures)
        }
        TieBreak::RatingAtEntry => {
            text!("- On {level}, the higher rating at entry decides: {figures}.", level, figures)
        }
        TieBreak::Order if is_title => {
            text!("- On {level} and the same rating, the holder stays ahead.", level)
        }
        TieBreak::Order => text!(
            "- On {level} and the same rating, the order of entry decides: {order}.",
            level,
            order
        ),
    }
}

/// `None` unless the title holder has a challenge to answer.
pub(crate) fn title_holder_asked(
    tournament: &Tournament,
    name: fn(PersonId) -> Span,
) -> Option<Text> {
    let (title_holder, challenger) = (name(tournament.title_holder?), tournament.challenger()?);
    let mut text = match tournament.standings().lines[0].person == challenger {
        true => text!(
            "{challenger} has won the round-robin, and challenges {title_holder} for the title over {TITLE_GAMES} games.",
            challenger,
            title_holder,
            TITLE_GAMES
        ),
        false => text!(
            "{challenger}, the best placed who is still in, challenges {title_holder} for the title over {TITLE_GAMES} games.",
            challenger,
            title_holder,
            TITLE_GAMES
        ),
    };
    text.add(text!(
        "To defend it, say `!tournament join {id}` by {deadline}. Otherwise it passes to {challenger}.",
        id = tournament.id,
        deadline = by(tournament.answer_due()?),
        challenger
    ));
    Some(text)
}
