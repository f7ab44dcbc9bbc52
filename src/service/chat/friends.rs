//! Games that players start among themselves, and the results that they have had.

use super::context::{Among, Context, Handled};
use super::reply::Reply;
use super::{acts, budget, opening, shares};
use crate::service::games::{self, NewGame};
use crate::service::work::Work;
use crate::store::{Home, StoredGame};
use game::{Action, GameId, Options, Seating, Settings, Wish};
use rules::{Seat, Team};
use talk::identity::UserId;
use talk::wording::{crowd, friends, service, starting};

const MOST_RESULTS: u32 = 10;

pub async fn challenge(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    (users, team): (&[UserId], Team),
    options: &Options,
) -> Handled<Reply> {
    if let Some(lobby) = challenge_from(work, cx, users).await? {
        if !lobby.table().settings.would_suit(options) {
            return Err(friends::already_challenged(lobby.table()).into());
        }
        cx.named = Some(lobby.id());
        return acts::act(work, cx, &Action::Join(Wish::Any), &None).await;
    }
    let (home, mut others) = (opening::free_home(work, cx).await?, Vec::new());
    let (people, most) = (users.len() + 1, usize::from(Seat::MAX_PER_TEAM) * 2);
    let seats = options.seat_count();
    if people > seats.unwrap_or(most) {
        return Err(friends::too_many(people, seats.unwrap_or(most)).into());
    }
    for id in users {
        let user = cx.user(id)?;
        match work.tx.meet(user, None).await? {
            person if person == cx.person => return Err(friends::not_yourself().into()),
            person if others.contains(&person) => {
                return Err(starting::named_twice(&user.name).into());
            }
            person => others.push(person),
        }
    }
    let options =
        Options { players: seats.or(Some(people.next_multiple_of(2))), ..options.clone() };
    let settings = opening::settings(work, &options, &home.server).await?;
    let seating = Seating::of_challenge(&settings, (cx.person, team), &others);
    open_lobby(work, cx, home, settings, seating).await
}

/// A lobby in which one of `users` has challenged the sender, and which has a place for them all.
async fn challenge_from(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    users: &[UserId],
) -> Handled<Option<StoredGame>> {
    let (server, mut people) = (cx.server_here()?, Vec::new());
    for user in users {
        let Some(person) = work.tx.find_person(user).await? else { return Ok(None) };
        people.push(person);
    }
    for &opener in &people {
        let lobbies = work.tx.lobbies_opened_by(opener, u32::MAX).await?;
        let is_the_same = |it: &StoredGame| {
            let table = it.table();
            it.home.server == server
                && table.awaited().contains(&cx.person)
                && table.invited.len() == people.len() + 1
                && people.iter().all(|person| table.invited.contains_key(person))
        };
        if let Some(lobby) =
            games::load_all(work, lobbies).await?.sound.into_iter().find(is_the_same)
        {
            return Ok(Some(lobby));
        }
    }
    Ok(None)
}

pub async fn rematch(work: &mut Work<'_>, cx: &mut Context<'_>) -> Handled<Reply> {
    // Someone else has already opened the rematch, so join their lobby.
    if let Some(lobby) = opening::live_game_here(work, cx).await?
        && games::load(work, lobby).await?.table().awaited().contains(&cx.person)
    {
        cx.named = None;
        return acts::act(work, cx, &Action::Join(Wish::Any), &None).await;
    }
    let home = opening::free_home(work, cx).await?;
    let game = game_to_repeat(work, cx, &home).await?;
    let table = games::load(work, game).await?.game.into_table();
    if table.ending().is_none() {
        return Err(friends::not_over(game).into());
    } else if table.own_seat(cx.person).is_none() {
        return Err(friends::not_their_game(game).into());
    } else if table.is_crowd() {
        return Err(crowd::opens_with_new().into());
    }
    let mut seating = Seating::of_rematch(&table, cx.person);
    for seating in &mut seating {
        if let Seating::KeptFor(person) = *seating
            && work.tx.person(person).await?.is_none()
        {
            *seating = Seating::Open;
        }
    }
    let settings = Settings { tournament: None, ..table.settings };
    // A record's handicap may have been placed freely.
    if settings.handicap > settings.size.most_handicap() {
        return Err(friends::no_usual_points(game).into());
    }
    budget::check_room(work, &settings, &home.server).await?;
    open_lobby(work, cx, home, settings, seating).await
}

/// The game that is named, or this thread's, or else the sender's last. Cancelled lobbies don't
/// count.
async fn game_to_repeat(work: &mut Work<'_>, cx: &Context<'_>, home: &Home) -> Handled<GameId> {
    if cx.named.is_some() || cx.here.is_some() {
        let stored = cx.game(work, Among::Live).await?;
        if stored.home.is_practice() {
            return Err(service::no_such_game(stored.id(), false).into());
        } else if !stored.table().ending().is_some_and(|it| it.is_cancelled()) {
            return Ok(stored.id());
        }
    }
    let last = work.tx.finished_games_of(cx.person, &home.server, 1).await?.pop();
    last.ok_or_else(|| friends::nothing_to_repeat().into())
}

async fn open_lobby(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    home: Home,
    settings: Settings,
    seating: Vec<Seating>,
) -> Handled<Reply> {
    opening::check_lobbies(work, cx, &home).await?;
    shares::check_games(work, cx.person, None).await?;
    if seating.contains(&Seating::Computer) {
        shares::check_computer(work, cx.person).await?;
    }
    let new = NewGame { home, settings, seating, thread: opening::own_thread(cx), begun: None };
    opening::open(work, cx, new).await
}

pub async fn history(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    user: Option<&UserId>,
) -> Handled<Reply> {
    let server = cx.server(work).await?;
    let person = match user {
        Some(user) => work.tx.find_person(&cx.user(user)?.id).await?,
        None => Some(cx.person),
    };
    let Some(person) = person else { return Ok(friends::no_history(false).into()) };
    let mut listed = work.tx.finished_games_of(person, &server, MOST_RESULTS + 1).await?;
    if listed.is_empty() {
        return Ok(friends::no_history(person == cx.person).into());
    }
    let has_more = listed.len() > MOST_RESULTS as usize;
    listed.truncate(MOST_RESULTS as usize);
    let loaded = games::load_all(work, listed).await?;
    let tables = Vec::from_iter(loaded.sound.iter().map(|stored| stored.table()));
    Ok(friends::history(person, &tables, &loaded.damaged, has_more).into())
}
