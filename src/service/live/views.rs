//! What a browser is given to show: a game as anyone sees it, and as one person does.

use serde::Serialize;

use crate::service::delivery::pages;
use crate::service::{Arbiter, Directory};
use crate::store::{StoreError, StoreResult, Tx};
use game::time::Time;
use game::{Game, GameId, PersonId, Serial, Table};
use talk::command::Touch;
use talk::wording::live::shown::{self, VoteChoice};
use talk::wording::question::OwnGame;
use talk::wording::{Lane, Names, Text};

/// It is made from the table and the resolved rounds, so no pending move can be in it. Unlike
/// `status`, it doesn't even say who has moved.
#[derive(Serialize)]
pub struct PublicView {
    /// The whole game, as a link's fragment.
    pub link: String,
    /// A touch must name these two.
    pub round: u32,
    pub position: u32,
    /// In milliseconds since 1970.
    pub deadline: Option<i64>,
    pub notes: Vec<String>,
}

// No `Debug`: it holds a secret move, which must not reach a log.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct OwnView {
    pub name: String,
    /// As the page knows it, so in a crowd only the team.
    pub seat: Option<String>,
    pub round: u32,
    pub standing: Option<String>,
    pub caution: Option<String>,
    pub why_no_move: Option<String>,
    pub may_mark: bool,
    pub votes: Vec<Vote>,
    /// The person's other games that need them.
    pub others: Vec<OtherGame>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Vote {
    pub label: String,
    pub line: &'static str,
    pub question: Serial,
    pub is_grave: bool,
}

#[derive(Serialize)]
pub struct OtherGame {
    pub address: String,
    pub need: String,
}

/// A game as of `now`. Nothing is saved, as looking changes nothing.
pub async fn current(tx: &mut Tx, id: GameId, now: Time) -> StoreResult<Game> {
    if !tx.has_game(id).await? {
        return Err(StoreError::DeletedGame(id));
    }
    let mut game = tx.game(id).await?.game;
    game.advance(now);
    Ok(game)
}

pub async fn public(arbiter: &Arbiter, table: &Table) -> StoreResult<PublicView> {
    let Touch { round, position, .. } = Touch::on(table);
    let notes = plain(&mut arbiter.begin().await?, &shown::notes(table)).await?;
    let deadline = table.deadline().filter(|_| !table.settings.practice);
    Ok(PublicView {
        link: pages::whole_game(arbiter, table).await?,
        round,
        position,
        deadline: deadline.map(|time| time.millis()),
        notes: notes.lines().map(str::to_owned).collect(),
    })
}

pub async fn own(
    tx: &mut Tx,
    id: GameId,
    person: PersonId,
    now: Time,
) -> StoreResult<Option<OwnView>> {
    let Some(known) = tx.person(person).await? else { return Ok(None) };
    let game = current(tx, id, now).await?;
    let (table, choices) = (game.table(), shown::choices(OwnGame::of(&game, person)));
    let seat = table.own_seat(person).map(|seat| match table.is_crowd() {
        true => seat.team().colour().to_string(),
        false => seat.to_string(),
    });
    let vote =
        |VoteChoice { label, line, question, is_grave }| Vote { label, line, question, is_grave };
    Ok(Some(OwnView {
        name: known.user.name,
        seat,
        round: table.round_number(),
        standing: choices.standing.map(|play| play.to_string()),
        caution: plain_if_any(tx, choices.caution).await?,
        why_no_move: plain_if_any(tx, choices.why_no_move).await?,
        may_mark: choices.may_mark,
        votes: choices.votes.into_iter().map(vote).collect(),
        others: other_games(tx, id, person, now).await?,
    }))
}

async fn other_games(
    tx: &mut Tx,
    shown: GameId,
    person: PersonId,
    now: Time,
) -> StoreResult<Vec<OtherGame>> {
    let mut others = Vec::new();
    for listed in tx.live_games_of(person).await?.iter().rev().filter(|it| it.id != shown) {
        let game = match current(tx, listed.id, now).await {
            // Its own timers report a damaged game. It mustn't keep its players from this one.
            Err(error) if error.is_one_row() => continue,
            game => game?,
        };
        if let Some(need) = shown::need(&OwnGame::of(&game, person)) {
            let address = tx.address_of(listed.id).await?;
            others.push(OtherGame { address, need: plain(tx, &need).await? });
        }
    }
    Ok(others)
}

/// A page can name people, but can't link to a thread.
struct OnAPage(Directory);

impl Names for OnAPage {
    fn person(&self, person: PersonId, pinged: bool) -> String {
        self.0.person(person, pinged)
    }

    fn thread(&self, _: &Lane) -> String {
        "the thread".to_owned()
    }
}

pub async fn plain(tx: &mut Tx, text: &Text) -> StoreResult<String> {
    Ok(text.plain(&OnAPage(Directory::of(tx, [text]).await?)))
}

async fn plain_if_any(tx: &mut Tx, text: Option<Text>) -> StoreResult<Option<String>> {
    let Some(text) = text else { return Ok(None) };
    plain(tx, &text).await.map(Some)
}
