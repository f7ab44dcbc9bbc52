//! Opening a game, and moving one to another thread.

use super::context::{Among, Context, Handled, Need, Stop};
use super::reply::Reply;
use super::shares;
use crate::service::club::tournaments;
use crate::service::games::import::RecordSource;
use crate::service::games::{self, NewGame};
use crate::service::work::Work;
use crate::service::{Attachment, Place};
use crate::store::{Home, StoreResult};
use game::{GameId, Options, PersonId, Seating, Settings};
use rules::{ByTeam, Seat};
use talk::identity::{ChannelId, ServerId, UserId};
use talk::wording::{service, starting, threads};

/// The most lobbies that one person can have open. Moderators have no limit.
const MOST_LOBBIES: u32 = 10;

pub async fn new_game(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    options: &Options,
    named: &ByTeam<Vec<UserId>>,
) -> Handled<Reply> {
    let (home, mut options) = (free_home(work, cx).await?, options.clone());
    let source = record_source(cx)?;
    let seats_players = !named.black.is_empty() || !named.white.is_empty();
    if (seats_players || source.is_some()) && !cx.is_moderator(&home.server)? {
        return Err(starting::only_moderators_seat().into());
    }
    let players = players(work, cx, named, &mut options).await?;
    if players.is_empty() {
        check_lobbies(work, cx, &home).await?;
    }
    let handicap = match (source, &cx.facts.file) {
        (None, _) => None,
        (Some(source), None) => return Err(Stop::Needs(Need::Record(source, options.rules))),
        (Some(_), Some(Err(why))) => return Err(why.clone().into()),
        (Some(_), Some(Ok(import))) => Some(import.decide(&mut options)?),
    };
    let (mut settings, begun) =
        (settings(work, &options, &home.server).await?, cx.facts.stored_rounds.as_ref());
    settings.handicap = handicap.unwrap_or(settings.handicap);
    if handicap.is_some() && begun.is_none() {
        return Err(Stop::Needs(Need::StoredRounds(home, Box::new(settings))));
    }
    let seating = players.into_iter().map(Seating::Player).collect();
    open(work, cx, NewGame { home, settings, seating, thread: own_thread(cx), begun }).await
}

/// The home for a new game. Refuses if another game is being played in this thread.
pub async fn free_home(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Home> {
    let home = home(work, cx)?;
    match live_game_here(work, cx).await? {
        Some(game) => Err(service::thread_is_taken(game).into()),
        None => Ok(home),
    }
}

pub async fn check_lobbies(work: &mut Work<'_>, cx: &Context<'_>, home: &Home) -> Handled<()> {
    let lobbies = work.tx.lobbies_opened_by(cx.person, MOST_LOBBIES).await?;
    if lobbies.len() == MOST_LOBBIES as usize && !cx.is_moderator(&home.server)? {
        return Err(service::too_many_lobbies(&lobbies).into());
    }
    Ok(())
}

fn record_source(cx: &Context<'_>) -> Handled<Option<RecordSource>> {
    let file = cx.inbound.attachments.iter().find(|file| !is_picture(file));
    match (file, cx.inbound.pasted_record()) {
        (Some(_), Some(_)) => Err(starting::two_records().into()),
        (Some(file), None) => Ok(Some(RecordSource::Attached(file.clone()))),
        (None, pasted) => Ok(pasted.map(|(_, record)| RecordSource::Pasted(record.to_owned()))),
    }
}

fn is_picture(file: &Attachment) -> bool {
    let name = file.name.to_lowercase();
    [".png", ".jpg", ".jpeg", ".gif", ".webp"].iter().any(|ending| name.ends_with(ending))
}

/// Black's players and then White's, if any are named.
async fn players(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    named: &ByTeam<Vec<UserId>>,
    options: &mut Options,
) -> Handled<Vec<PersonId>> {
    let (black, white) = (named.black.len(), named.white.len());
    if black != white || black > usize::from(Seat::MAX_PER_TEAM) {
        return Err(starting::uneven_teams(black, white).into());
    }
    let mut players = Vec::new();
    for id in named.black.iter().chain(&named.white) {
        let user = cx.user(id)?;
        let person = work.tx.meet(user, None).await?;
        if players.contains(&person) {
            // A refusal rolls back any new `PersonId`, so the message uses the user's name.
            return Err(starting::named_twice(&user.name).into());
        }
        shares::check_games(work, person, Some(&user.name)).await?;
        players.push(person);
    }
    if !players.is_empty() {
        let asked = *options.players.get_or_insert(players.len());
        if asked != players.len() {
            return Err(starting::players_disagree(players.len(), asked).into());
        }
    }
    Ok(players)
}

/// Settles a new game's settings, and checks that the platform has room for it.
pub async fn settings(
    work: &mut Work<'_>,
    options: &Options,
    server: &ServerId,
) -> Handled<Settings> {
    let arbiter = work.arbiter;
    let settings = Settings::new(options, arbiter.config.defaults.on(Some(server)));
    let settings = settings.map_err(|error| service::bad_settings(&error))?;
    check_room(work, &settings, server).await?;
    Ok(settings)
}

pub async fn check_room(
    work: &mut Work<'_>,
    settings: &Settings,
    server: &ServerId,
) -> Handled<()> {
    let arbiter = work.arbiter;
    if let Some(budget) = arbiter.platform.budget() {
        let running = running(work, server).await?;
        budget.admit(&running, settings).map_err(|why| service::cannot_open(&why))?;
    }
    Ok(())
}

/// The settings of a server's games that aren't over, and of those that its tournaments may open.
pub async fn running(work: &mut Work<'_>, server: &ServerId) -> StoreResult<Vec<Settings>> {
    let games = work.tx.live_games(server, u32::MAX).await?;
    let games = games::load_all(work, games).await?.sound;
    let games = games.into_iter().map(|it| it.game.into_table().settings);
    Ok(games.chain(tournaments::games_to_come(work, server).await?).collect())
}

/// Where a game that is opened by this command belongs.
pub fn home(work: &Work<'_>, cx: &Context<'_>) -> Handled<Home> {
    if let Some(why) = work.arbiter.platform.obstacle(cx.inbound) {
        return Err(service::no_room_here(&why).into());
    }
    Ok(Home { server: cx.server_here()?, origin: cx.inbound.place.channel().clone() })
}

/// This channel, if a game can be played in it.
pub fn own_thread<'a>(cx: &Context<'a>) -> Option<&'a ChannelId> {
    match &cx.inbound.place {
        Place::Public { channel, thread: true, .. } if cx.venue.is_none() => Some(channel),
        _ => None,
    }
}

pub async fn live_game_here(work: &mut Work<'_>, cx: &Context<'_>) -> StoreResult<Option<GameId>> {
    let Some((game, _)) = cx.here else { return Ok(None) };
    Ok(work.tx.is_live(game).await?.then_some(game))
}

pub async fn open(work: &mut Work<'_>, cx: &Context<'_>, mut new: NewGame<'_>) -> Handled<Reply> {
    new.settings.name = cx.name_as_spoken(new.settings.name);
    let (is_here, mut input) = (new.thread.is_some(), cx.input(work));
    // This queues the opener's welcome after the game's first post, rather than making it the reply.
    input.public = true;
    let (stored, happened) = games::open_game(work, new, &input).await?;
    happened.send(work);
    Ok(if is_here { Reply::none() } else { threads::pointer(stored.table()).into() })
}

pub async fn relocate(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    reason: &Option<String>,
) -> Handled<Reply> {
    let mut stored = cx.game(work, Among::Live).await?;
    let (game, thread) = (stored.id(), own_thread(cx));
    cx.require_moderator(&stored.home.server)?;
    stored.home.origin = home(work, cx)?.origin;
    if stored.table().ending().is_some() {
        return Err(service::nothing_to_relocate(game).into());
    }
    match live_game_here(work, cx).await? {
        Some(here) if here == game => return Err(service::already_here(game).into()),
        Some(other) => return Err(service::thread_is_taken(other).into()),
        None => {}
    }
    games::place_rooms(work, stored.table(), thread, cx.inbound.sent.time, Some(work.now)).await?;
    let reason = reason.as_deref().map(|words| cx.spoken(words));
    let words = reason.as_deref().map(|reason| (cx.person, reason));
    work.tx.log(game, work.now, &threads::relocated(cx.person), words).await?;
    work.tell_thread(game, threads::arrival(stored.table(), cx.person, reason.as_deref()));
    games::save(work, &mut stored).await?;
    Ok(if thread.is_some() { Reply::none() } else { threads::pointer(stored.table()).into() })
}
