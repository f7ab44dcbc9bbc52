//! What to suggest to someone who is filling in a command. It changes nothing, and shows nothing
//! that the command itself wouldn't.

use crate::service::{Arbiter, Place};
use crate::store::{StoreResult, Tx};
use game::{GameId, Occupant, PersonId, Table};
use rules::{Colour, Colours, Seat, Team};
use talk::command::{COMMANDS, Hint, Subject, completion};
use talk::identity::UserId;
use talk::wording::form;

/// How many of a server's newest games are looked through.
const MOST_GAMES: u32 = 200;

pub struct Typing<'a> {
    pub author: UserId,
    pub place: Place,
    pub hint: Hint,
    pub typed: &'a str,
    /// The game that another field names.
    pub game: Option<GameId>,
    pub most: usize,
}

pub struct Suggestion {
    pub label: String,
    /// The field's whole text.
    pub value: String,
}

pub async fn suggest(arbiter: &Arbiter, typing: &Typing<'_>) -> StoreResult<Vec<Suggestion>> {
    let typed = typing.typed;
    let values = match typing.hint {
        Hint::Settings => completion::settings(typed),
        Hint::Tournament => completion::tournament(typed),
        Hint::Commands => {
            let names = COMMANDS.iter().map(|it| it.name).chain(Subject::NAMED.map(|it| it.0));
            completion::one_word(typed, names.map(str::to_owned))
        }
        Hint::Games => return games(&mut arbiter.begin().await?, typing).await,
        Hint::Views => {
            let table = table(&mut arbiter.begin().await?, typing).await?;
            completion::last_word(typed, table.as_ref().map(views).unwrap_or_default())
        }
        Hint::FreeSeats | Hint::OwnSeats | Hint::HeldSeats | Hint::AllSeats => {
            let mut tx = arbiter.begin().await?;
            let Some(table) = table(&mut tx, typing).await? else { return Ok(Vec::new()) };
            completion::one_word(
                typed,
                seats(&table, typing.hint, tx.find_person(&typing.author).await?),
            )
        }
    };
    let values = values.into_iter().take(typing.most);
    Ok(values.map(|value| Suggestion { label: value.clone(), value }).collect())
}

/// The unfinished games that can be named in that place: the typist's own, then the newest.
async fn visible(tx: &mut Tx, typing: &Typing<'_>) -> StoreResult<Vec<GameId>> {
    let (server, mut games) = (typing.place.server(), Vec::new());
    if let Some(person) = tx.find_person(&typing.author).await? {
        let own = tx.live_games_of(person).await?.into_iter();
        games.extend(
            own.filter(|it| server.is_none_or(|server| it.server == *server)).map(|it| it.id),
        );
    }
    if let Some(server) = server {
        let mut others = tx.live_games(server, MOST_GAMES).await?;
        others.retain(|game| !games.contains(game));
        games.extend(others);
    }
    Ok(games)
}

async fn may_see(tx: &mut Tx, typing: &Typing<'_>, game: GameId) -> StoreResult<bool> {
    Ok(match (typing.place.server(), tx.find_person(&typing.author).await?) {
        (Some(server), _) => tx.home(game).await?.is_some_and(|home| home.server == *server),
        (None, Some(person)) => tx.has_played_in(person, game).await?,
        (None, None) => false,
    })
}

async fn games(tx: &mut Tx, typing: &Typing<'_>) -> StoreResult<Vec<Suggestion>> {
    let (digits, mut suggestions) = (typing.typed.trim().trim_start_matches('#'), Vec::new());
    let mut games = visible(tx, typing).await?;
    games.retain(|game| game.to_string().starts_with(digits));
    // An exact match comes first, even if its game is over, or Enter would turn 1 into 12.
    if let Ok(exact) = digits.parse().map(GameId) {
        games.retain(|&game| game != exact);
        if may_see(tx, typing, exact).await? {
            games.insert(0, exact);
        }
    }
    for game in games.into_iter().take(typing.most) {
        if let Ok(stored) = tx.game(game).await {
            suggestions.push(Suggestion {
                label: form::game_label(stored.table()),
                value: game.to_string(),
            });
        }
    }
    Ok(suggestions)
}

/// The game that the command would be about.
async fn table(tx: &mut Tx, typing: &Typing<'_>) -> StoreResult<Option<Table>> {
    let games = visible(tx, typing).await?;
    let game = match (typing.game, &typing.place, &games[..]) {
        (Some(named), _, _) => may_see(tx, typing, named).await?.then_some(named),
        (None, Place::Public { channel, .. }, _) => {
            tx.game_in(channel).await?.map(|(game, _)| game)
        }
        (None, _, &[only]) => Some(only),
        _ => None,
    };
    let Some(game) = game else { return Ok(None) };
    Ok(Some(tx.game(game).await?.table().clone()))
}

fn views(table: &Table) -> Vec<String> {
    let colours = table.roster.iter().fold(Colours::NONE, |all, entry| all | entry.seat.colours());
    ["atari", "teams", "text", "zoom"]
        .into_iter()
        .chain(colours.iter().map(Colour::name))
        .map(str::to_owned)
        .collect()
}

fn seats(table: &Table, hint: Hint, person: Option<PersonId>) -> Vec<String> {
    let seats = table.seats_where(|occupant| match hint {
        Hint::FreeSeats => occupant.is_on_offer() || occupant == Occupant::Computer,
        Hint::OwnSeats => person.is_some() && occupant.person() == person,
        Hint::HeldSeats => !matches!(occupant, Occupant::Empty | Occupant::Gone),
        _ => true,
    });
    // `join` also takes a team, for any of its seats.
    let has_a_seat = |team: &Team| {
        hint == Hint::FreeSeats
            && seats.iter().any(|it| it.team() == *team && it.second().is_some())
    };
    let teams = Team::BOTH.into_iter().filter(has_a_seat).map(|team| team.to_string());
    teams.chain(seats.iter().map(Seat::to_string)).collect()
}
