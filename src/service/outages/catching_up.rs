//! After an outage each game reads its own threads and its players' inboxes. This reads the rest:
//! tournaments, people with no seat, and the places in which games are opened.

use std::collections::BTreeSet;

use crate::service::club::tournaments;
use crate::service::games::reading::{Reading, Spot};
use crate::service::jobs::agenda::{Job, Setback, Sort};
use crate::service::work::{Work, to_moderators};
use crate::service::{Arbiter, Source, Watch, chat};
use crate::store::{Missed, StoreError, StoreResult};
use talk::identity::{ChannelId, ServerId};
use talk::wording::{Lane, trouble};

/// The most inboxes to read, as each costs a request or two at every start.
const MOST_PEOPLE: u32 = 1000;
const MOST_RECENT_GAMES: u32 = 50;

/// Schedules the catch-up once the games have been read, as someone may have joined a game and then
/// moved. Returns whether tournaments should wait, which they do until the catch-up has been tried.
pub async fn schedule(work: &mut Work<'_>) -> StoreResult<bool> {
    let agenda = &work.arbiter.agenda;
    if work.tx.missed().await?.is_none() {
        return Ok(false);
    }
    let failing = agenda.stalled(Sort::Timers) as u32;
    if work.tx.count_unread(failing + 1).await? <= failing {
        agenda.ensure(Job::CatchUp);
    }
    Ok(!agenda.is_put_off(&Job::CatchUp))
}

pub async fn catch_up(arbiter: &Arbiter) -> Result<(), Setback> {
    let mut work = Work::in_background(arbiter).await?;
    let gaps = arbiter.connection.gaps_so_far();
    let Some(mut missed) = work.tx.missed().await? else { return Ok(()) };
    if !missed.is_told {
        tell_of_restore(&mut work, missed).await?;
        missed.is_told = true;
        work.tx.set_missed(missed).await?;
    }
    let is_needed = !arbiter.platform.hands_over_everything();
    let places = if is_needed { places(&mut work, missed).await? } else { Vec::new() };
    let mut reading = Reading::up_to(work.now, false);
    work.commit().await?;

    reading.read(arbiter, places).await;
    for message in reading.take_all() {
        chat::receive(arbiter, &message).await?;
    }
    if let Some(fault) = reading.fault {
        return Err(Setback::Platform(fault));
    }
    let mut work = Work::in_background(arbiter).await?;
    if arbiter.connection.gaps_so_far() == gaps {
        work.tx.clear_missed().await?;
    }
    Ok(work.commit().await?)
}

async fn places(work: &mut Work<'_>, missed: Missed) -> StoreResult<Vec<(Spot, Watch)>> {
    let mut channels = BTreeSet::new();
    for id in work.tx.live_tournaments().await? {
        let venue = work.tx.venue(id).await?;
        channels.extend(venue.and_then(|it| Some((it.home.server, it.channel?))));
    }
    // After a restore, a `new` that was read again would open a second thread for the same game.
    if missed.restored.is_none() {
        let homes = work.tx.recent_homes(MOST_RECENT_GAMES).await?;
        let threads = work.tx.recent_threads(MOST_RECENT_GAMES).await?;
        for place in homes.into_iter().map(|it| (it.server, it.origin)).chain(threads) {
            if !has_live_game(work, &place.1).await? {
                channels.insert(place);
            }
        }
    }
    let thread = |(server, channel): (ServerId, ChannelId)| Source::Thread {
        server,
        channel,
        players: Vec::new(),
    };
    let mut sources = Vec::from_iter(channels.into_iter().map(thread));
    for id in work.tx.people_with_no_seat(MOST_PEOPLE).await? {
        let person = work.tx.person(id).await?;
        sources.extend(person.map(|it| Source::Inbox { user: it.user, inbox: it.inbox }));
    }
    let (since, until) = (missed.from, work.now);
    let watch = |source: Source| (Spot::Other, Watch { source, cursor: None, since, until });
    Ok(sources.into_iter().map(watch).collect())
}

async fn has_live_game(work: &mut Work<'_>, channel: &ChannelId) -> StoreResult<bool> {
    let Some((game, _)) = work.tx.game_in(channel).await? else { return Ok(false) };
    work.tx.is_live(game).await
}

/// Announces a restore from a backup. Each game tells its own players. Games opened after the
/// backup are unknown, so the notice goes to the channels where they were most likely opened.
async fn tell_of_restore(work: &mut Work<'_>, missed: Missed) -> StoreResult<()> {
    let Some(saved) = missed.restored else { return Ok(()) };
    for id in work.tx.live_tournaments().await? {
        match tournaments::load(work, id).await {
            Ok(mut stored) => tournaments::save(work, &mut stored, None).await?,
            // The tournament's own job reports the damage.
            Err(StoreError::Unreadable { .. } | StoreError::DamagedGame { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    let mut servers = BTreeSet::new();
    for home in work.tx.recent_homes(MOST_RECENT_GAMES).await? {
        if servers.insert(home.server.clone()) {
            work.letters.push(to_moderators(&home, trouble::restored(saved)));
        }
        let is_rebuilt = work.arbiter.platform.hands_over_everything();
        if !is_rebuilt && !has_live_game(work, &home.origin).await? {
            work.send(Lane::Channel(home.origin), trouble::restored(saved));
        }
    }
    Ok(())
}
