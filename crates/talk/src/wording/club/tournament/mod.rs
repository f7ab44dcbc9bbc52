//! What is said of tournaments. Terms and lists are here, and the rest is in the submodules.

pub mod letters;
pub mod news;
pub mod refusal;
pub mod standings;
mod table;

use crate::command::TournamentCommand;
use crate::wording::phrases::{counted, list, own, quote, thread};
use crate::wording::seats::seating::{summary_of, unusual};
use crate::wording::{Button, Kind, Message, Span, Text, Tone, text};
use game::club::Rank;
use game::club::tournament::{
    CANDIDATES, Format, Pairing, Points, State, TITLE_GAMES, Terms, Tournament,
};
use game::{PersonId, RuleSet, TournamentId};

/// The name of a tournament's thread.
pub fn title(tournament: &Tournament) -> String {
    let Terms { format, name, game, .. } = &tournament.terms;
    let kind = format!("{} {} {}", game.rules.title(), game.size, format_name(*format));
    let name = name.as_ref().map(|name| format!(" · {name}")).unwrap_or_default();
    format!("Tournament {} · {kind}{name}", tournament.id)
}

fn format_name(format: Format) -> &'static str {
    if format == Format::Swiss { "Swiss" } else { format.name() }
}

/// "Tournament 3", and its name if it has one.
fn heading(tournament: &Tournament) -> Text {
    let mut heading = text!("Tournament {id}", id = tournament.id);
    heading.add(tournament.terms.name.as_deref().map(quote));
    heading
}

fn venue(id: TournamentId) -> Span {
    Span::TournamentThread(id)
}

/// "a round-robin for 7".
fn kind(terms: &Terms) -> Text {
    let entrants = terms.entrants;
    match terms.format {
        Format::RoundRobin => text!("a round-robin for {entrants}", entrants),
        Format::Match => text!("a match of {games}", games = counted(terms.length, "game")),
        Format::Swiss => {
            text!(
                "a Swiss of {rounds} for {entrants}",
                rounds = counted(terms.length, "round"),
                entrants
            )
        }
        Format::Championship => {
            text!("a championship of {game}", game = terms.game.rules.in_a_sentence())
        }
        Format::Mixer => text!("a mixer for {entrants}", entrants),
    }
}

/// "1 point", "2.5 points".
fn points(points: Points) -> Text {
    match points {
        Points::WIN => text!("1 point"),
        _ => text!("{points} points", points = own(points)),
    }
}

fn rank(rating: u32) -> Text {
    own(Rank::of(rating))
}

/// "5 kyu to 1 dan". `None` if anyone may enter.
fn ranks(terms: &Terms) -> Option<Text> {
    match (terms.min.map(rank), terms.max.map(rank)) {
        (None, None) => None,
        (Some(min), None) => Some(text!("{min} and stronger", min)),
        (None, Some(max)) => Some(text!("{max} and weaker", max)),
        (Some(min), Some(max)) => Some(text!("{min} to {max}", min, max)),
    }
}

/// "Game 5: ann against bob, in its thread". Black is named first.
fn fixture(pairing: &Pairing) -> Option<Text> {
    let (game, teams) = (pairing.game?, pairing.teams.clone());
    let (black, white, place) = (list(teams.black), list(teams.white), thread(game));
    Some(text!("Game {game}: {black} against {white}, in {place}", game, black, white, place))
}

fn how_it_is_played(tournament: &Tournament) -> Text {
    match (tournament.terms.format, tournament.title_holder) {
        (Format::RoundRobin, _) => {
            text!("Everyone plays everyone, and all the games start at once.")
        }
        (Format::Match, _) => text!("The games start at once, and the players take Black in turn."),
        (Format::Swiss, _) => text!(
            "Each round starts when the last has ended. Like scores meet, and no two players meet twice. If one is left over, they get a bye, which is 1 point."
        ),
        (Format::Championship, None) => text!(
            "The {CANDIDATES} highest-rated entrants play a round-robin, and its winner takes the title.",
            CANDIDATES
        ),
        (Format::Championship, Some(title_holder)) => text!(
            "The {CANDIDATES} highest-rated entrants play a round-robin. Its winner meets {title_holder}, who holds the title, over {TITLE_GAMES} games.",
            CANDIDATES,
            title_holder,
            TITLE_GAMES
        ),
        (Format::Mixer, _) => text!(
            "The teams change from game to game, so that every two are teammates equally often. All the games start at once, and each player scores what their team does."
        ),
    }
}

fn how_it_is_scored(format: Format) -> Text {
    let mut text = text!("A win is 1 point, a tie a half, and a void game nothing.");
    text.add(match format {
        Format::Mixer => "Whoever leaves scores nothing in their unfinished games, which go on unrated.",
        _ => "Whoever leaves forfeits their unfinished games: each is a point for the opponent, and unrated.",
    });
    text
}

fn how_to_enter(tournament: &Tournament) -> Text {
    let (id, terms) = (tournament.id, &tournament.terms);
    let mut text = text!("Enter with `!tournament join {id}`.", id);
    text.add(ranks(terms).map(|ranks| text!("It is for {ranks}.", ranks)));
    text.add(match terms.format {
        Format::Championship => {
            text!("It starts when a moderator says `!tournament start {id}`.", id)
        }
        Format::Match => text!("It starts when two have entered."),
        _ => text!(
            "It starts when it is full, or when a moderator says `!tournament start {id}`.",
            id
        ),
    });
    let end = tournament.entries_close.map(Span::Date);
    text.add(end.map(|end| text!("Entries close by {end} at the latest.", end)));
    text
}

/// How a tournament is played, for its first post and for `rules`.
fn description(tournament: &Tournament) -> Text {
    let terms = &tournament.terms;
    let mut text = text!("Each game is {games}.", games = summary_of(&terms.game));
    text.line(unusual(&terms.game));
    text.paragraph(how_it_is_played(tournament));
    text.add(how_it_is_scored(terms.format));
    text
}

fn invitation(tournament: &Tournament) -> Text {
    let (heading, who, kind) = (heading(tournament), tournament.opener, kind(&tournament.terms));
    let mut text = text!("**{heading}**: {who} has opened {kind}.", heading, who, kind);
    text.line(description(tournament));
    text.paragraph(how_to_enter(tournament));
    text.add("Joining lets me write to you in private.");
    text
}

pub fn terms(tournament: &Tournament) -> Message {
    let (heading, kind) = (heading(tournament), kind(&tournament.terms));
    let mut text = text!("**{heading}** is {kind}.", heading, kind);
    text.add(description(tournament));
    Message::new(Kind::Info, text)
}

fn join_button(id: TournamentId, label: &str) -> Button {
    let (label, id) = (label.to_owned(), TournamentCommand::join_button(id));
    Button { label, id, tone: Tone::Inviting, seat: None }
}

/// Points from the channel in which a tournament was opened to its own thread.
pub fn pointer(tournament: &Tournament) -> Message {
    let (id, kind) = (tournament.id, kind(&tournament.terms));
    let mut text = text!("Tournament {id} is in {place}: {kind}.", id, place = venue(id), kind);
    text.line(how_to_enter(tournament));
    let mut without_link =
        text!("Tournament {id} has no thread yet. I'll tell you when it does.", id);
    without_link.line(how_to_enter(tournament));
    let pointer = Message::new(Kind::Tournament, text).with_buttons([join_button(id, "Join")]);
    Message { without_link: Some(without_link), ..pointer }
}

/// Warns a moderator if the games need more topics than a forum allows in a day.
pub fn slow_start(terms: &Terms, per_day: usize) -> Option<Text> {
    let topics = 1 + terms.games_at_once(terms.entrants) * terms.game.rooms().len();
    (topics > per_day).then(|| text!(
        "It needs {topics} topics, and I may open {per_day} a day unless an admin raises `max topics per day`. The rest would follow day by day, and no clock runs before its game is posted.",
        topics,
        per_day
    ))
}

pub fn opened_at_last(id: TournamentId) -> Message {
    Message::new(Kind::Info, text!("Tournament {id} is now in {place}.", id, place = venue(id)))
}

/// "3 of 7 have entered", "round 2 of 6", "won by ann".
fn progress(tournament: &Tournament) -> Text {
    let Tournament { terms, round, pairings, .. } = tournament;
    let (over, all) = (pairings.iter().filter(|it| it.is_over()).count(), pairings.len());
    match (tournament.state, terms.format) {
        (State::Entries, _) => text!("open, with {n} entered", n = tournament.candidates().len()),
        (State::Playing, Format::Swiss) => text!("in round {round}", round = *round),
        (State::Playing, _) if over == all && tournament.answer_due().is_some() => {
            text!("waiting for the title's holder")
        }
        (State::Playing, _) => text!("{over} of {games} over", over, games = counted(all, "game")),
        (State::Over, _) if tournament.winners().is_empty() => text!("over, with no winner"),
        (State::Over, _) => text!("won by {winners}", winners = list(tournament.winners())),
        (State::Cancelled, _) => text!("cancelled"),
    }
}

pub fn listing(tournaments: &[Tournament]) -> Message {
    let mut text = Text::default();
    for it in tournaments {
        let (heading, kind, progress) = (heading(it), kind(&it.terms), progress(it));
        text.line(text!("- **{heading}**, {kind}: {progress}.", heading, kind, progress));
        text.add(venue(it.id));
    }
    let open = tournaments.iter().find(|it| it.state == State::Entries);
    text.paragraph(match (open, tournaments.first()) {
        (Some(it), _) => text!("`!tournament join {id}` enters you.", id = it.id),
        (_, Some(it)) => text!("`!standings {id}` shows the table.", id = it.id),
        _ => refusal::none_yet(),
    });
    Message::new(Kind::Info, text)
}

/// For `rating`.
pub fn holds_title(who: PersonId, rules: RuleSet, id: TournamentId) -> Text {
    let game = rules.in_a_sentence();
    text!("{who} is the **champion** of {game} here, by tournament {id}.", who, game, id)
}

/// For `help tournament`.
pub fn help() -> Text {
    let mut text = text!(
        "Anyone can `join` and `leave`. A moderator can `new`, `start` and `cancel`, `add` or `remove` a player, and `replace` one who never moved. The formats:"
    );
    text.line(text!(
        "- `round-robin`: everyone plays everyone, 7 players unless you set `entrants`"
    ));
    text.line(text!("- `match`: two players, 2 games unless you set `games`"));
    text.line(text!("- `swiss`: like scores meet, 6 rounds unless you set `rounds`"));
    text.line(text!("- `championship`: a round-robin, and then a match for the title"));
    text.line(text!("- `mixer`: Fractional Go in changing teams, for 4, 6 or 8 `entrants`"));
    text.paragraph(text!("`min=5k` and `max=1d` limit who may enter, and a game's settings work too. Except in a mixer, the games are ordinary Go."));
    text.line(how_it_is_scored(Format::Swiss));
    text.add("A bye is 1 point.");
    text
}
