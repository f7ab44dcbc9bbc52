//! Opening a game, and moving one to another thread.

use super::context::{Among, Context, Handled, Need, Stop};
use super::reply::Reply;
use super::{budget, shares};
use crate::service::games::import::{Import, RecordSource};
use crate::service::games::{self, NewGame};
use crate::service::work::Work;
use crate::service::{Attachment, Place};
use crate::store::{Home, StoreResult};
use game::{GameId, MOST_IN_A_CROWD, Options, PersonId, RuleSet, Seating, Settings};
use rules::{ByTeam, Seat, Team};
use talk::identity::{ChannelId, ServerId, UserId};
use talk::wording::{Text, crowd, service, starting, threads};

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
    let players = players(work, cx, named).await?;
    if !seats_players {
        check_lobbies(work, cx, &home).await?;
    }
    let import = match (source, &cx.facts.file) {
        (None, _) => None,
        (Some(source), None) => return Err(Stop::Needs(Need::Record(source, options.rules))),
        (Some(_), Some(Err(why))) => return Err(why.clone().into()),
        (Some(_), Some(Ok(import))) => Some(import),
    };
    let handicap = import.map(|it| it.decide(&mut options)).transpose()?;
    let defaults = work.arbiter.config.defaults.on(Some(&home.server));
    if seats_players {
        let rules = options.rules.or(defaults.rules).unwrap_or_default();
        options.players = Some(count_named(&players, rules, &options)?);
    }
    let mut settings =
        Settings::new(&options, defaults).map_err(|it| service::bad_settings(&it))?;
    settings.handicap = handicap.unwrap_or(settings.handicap);
    let seating = match settings.rules.is_for_a_crowd() {
        true => settings.seat_crowd(import.map_or(&[], Import::seats), &players),
        false => players.black.into_iter().chain(players.white).map(Seating::Player).collect(),
    };
    budget::check_room(work, &settings, &home.server).await?;
    let begun = cx.facts.stored_rounds.as_ref();
    if import.is_some() && begun.is_none() {
        return Err(Stop::Needs(Need::StoredRounds(home, Box::new(settings))));
    }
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

/// Each team's named players.
async fn players(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    named: &ByTeam<Vec<UserId>>,
) -> Handled<ByTeam<Vec<PersonId>>> {
    let (black, white) = (named.black.len(), named.white.len());
    if black + white > MOST_IN_A_CROWD {
        return Err(starting::unfit_crowd(black, white).into());
    }
    let mut players = ByTeam::<Vec<PersonId>>::default();
    for team in Team::BOTH {
        for id in &named[team] {
            let user = cx.user(id)?;
            let person = work.tx.meet(user, None).await?;
            if players.black.contains(&person) || players.white.contains(&person) {
                // A refusal rolls back any new `PersonId`, so the message uses the user's name.
                return Err(starting::named_twice(&user.name).into());
            }
            shares::check_games(work, person, Some(&user.name)).await?;
            players[team].push(person);
        }
    }
    Ok(players)
}

/// How many players are named, if they make teams that these rules and options allow.
fn count_named(
    players: &ByTeam<Vec<PersonId>>,
    rules: RuleSet,
    options: &Options,
) -> Result<usize, Text> {
    let (black, white) = (players.black.len(), players.white.len());
    if rules.is_for_a_crowd() && black.min(white) == 0 {
        return Err(starting::unfit_crowd(black, white));
    } else if rules.has_set_seats() && (black != white || black > usize::from(Seat::MAX_PER_TEAM)) {
        return Err(starting::uneven_teams(black, white));
    }
    match options.players {
        Some(asked) if asked != black + white => {
            Err(starting::players_disagree(black + white, asked))
        }
        _ => Ok(black + white),
    }
}

/// Settles a game for a set number of players, and checks that the platform has room for it.
pub async fn settings(
    work: &mut Work<'_>,
    options: &Options,
    server: &ServerId,
) -> Handled<Settings> {
    let defaults = work.arbiter.config.defaults.on(Some(server));
    // A server's usual game may be a crowd's, which can't be opened like this.
    let usual = defaults.rules.filter(|rules| rules.has_set_seats()).unwrap_or_default();
    let options = Options { rules: options.rules.or(Some(usual)), ..options.clone() };
    let settings = Settings::new(&options, defaults).map_err(|it| service::bad_settings(&it))?;
    if settings.rules.is_for_a_crowd() {
        return Err(crowd::opens_with_new().into());
    }
    budget::check_room(work, &settings, server).await?;
    Ok(settings)
}

/// Where a game that is opened by this command belongs.
pub fn home(work: &Work<'_>, cx: &Context<'_>) -> Handled<Home> {
    if let Some(why) = work.arbiter.platform.obstacle(cx.inbound) {
        return Err(service::no_room_here(&why).into());
    }
    let origin = cx.inbound.place.channel().ok_or_else(service::ask_on_the_server)?;
    Ok(Home { server: cx.server_here()?, origin: origin.clone() })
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
    let (stored, mut happened) = games::open_game(work, new, &input).await?;
    budget::mention(budget::capacity(work, &stored).await?, &mut happened);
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
