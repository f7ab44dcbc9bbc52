//! A tournament's games and standings, as JSON for other programs.

use serde::Serialize;

use crate::club::tournament::{Format, Line, Outcome, Pairing, State, Tournament};
use crate::game::{GameId, PersonId, TournamentId};
use rules::Team;

#[derive(Serialize)]
struct Results<'a> {
    tournament: TournamentId,
    format: Format,
    state: State,
    games: Vec<Game<'a>>,
    standings: Vec<Place<'a>>,
}

#[derive(Serialize)]
struct Game<'a> {
    game: GameId,
    round: usize,
    black: Vec<&'a str>,
    white: Vec<&'a str>,
    winner: Option<Team>,
    over: bool,
    /// Tells a tie from a void game, and a win from a forfeit.
    outcome: Option<&'static str>,
    /// Those in a team who had no seat at its end, and so scored nothing.
    unseated: Vec<&'a str>,
}

#[derive(Serialize)]
struct Place<'a> {
    place: usize,
    player: &'a str,
    points: f64,
    sonneborn_berger: f64,
}

pub fn tournament_results<'a>(
    tournament: &Tournament,
    name: impl Fn(&PersonId) -> &'a str,
) -> String {
    let game = |pairing: &Pairing| {
        Some(Game {
            game: pairing.game?,
            round: pairing.round,
            black: pairing.everyone_on(Team::Black).map(|it| name(&it)).collect(),
            white: pairing.everyone_on(Team::White).map(|it| name(&it)).collect(),
            winner: pairing.outcome.and_then(Outcome::winner),
            over: pairing.is_over(),
            unseated: pairing.walked_out.iter().map(&name).collect(),
            outcome: pairing.outcome.map(|outcome| match outcome {
                Outcome::Won(_) => "win",
                Outcome::WonByForfeit(_) => "forfeit",
                Outcome::Tie => "tie",
                Outcome::Void => "void",
            }),
        })
    };
    let place = |line: Line| Place {
        place: line.place,
        player: name(&line.person),
        points: line.points.into(),
        sonneborn_berger: line.sonneborn_berger.into(),
    };
    let results = Results {
        tournament: tournament.id,
        format: tournament.terms.format,
        state: tournament.state,
        games: tournament.pairings.iter().filter_map(game).collect(),
        standings: tournament.overall().into_iter().map(place).collect(),
    };
    serde_json::to_string_pretty(&results).expect("these are plain values") + "\n"
}
