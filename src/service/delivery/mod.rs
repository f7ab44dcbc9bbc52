//! Empties the outbox: in order for each destination, and each letter once.

pub mod files;
pub mod joining;
pub mod links;
pub mod pages;
pub mod unreached;

use std::collections::{BTreeSet, HashMap};

use parking_lot::Mutex;

use self::files::Form;
use super::jobs::agenda::{Job, Setback};
use super::work::{Work, to_moderators};
use super::{Address, Arbiter, Directory, Fault, Outbound, Receipt, Ticket, games};
use crate::store::{Home, StoreResult, Tx};
use game::time::Stamp;
use game::{Room, TournamentId};
use talk::wording::{self, Lane, Letter, Message};

/// The letters that have been tried and are still in the outbox, by their ids.
#[derive(Default)]
pub struct Attempts(Mutex<HashMap<i64, Attempt>>);

#[derive(Clone)]
enum Attempt {
    /// The letter may have got through, perhaps before the last restart.
    Doubtful,
    /// The destination takes no files, so boards go as text.
    WithoutFiles,
    /// The platform rejected the letter, so it goes again in plain form.
    Rejected,
    /// The letter was posted, but recording that failed. It must not be sent again.
    Sent(Receipt),
}

/// Goes on with a lane that had letters when the arbiter stopped.
pub fn resume(arbiter: &Arbiter, lane: Lane, first: i64) {
    arbiter.attempts.0.lock().insert(first, Attempt::Doubtful);
    arbiter.connection.send_failed(&lane, false, arbiter.clock.now());
    arbiter.agenda.in_turn(Job::Deliver(lane), first);
}

/// Sends the first letter of a lane.
pub async fn deliver(arbiter: &Arbiter, lane: &Lane) -> Result<(), Setback> {
    let outcome = send_first(arbiter, lane).await;
    // A database failure holds up a game's thread just as a failed post does.
    if let (Err(Setback::Store(_)), Lane::Room(_, Room::Main)) = (&outcome, lane) {
        note_failure(arbiter, lane, false).await?;
    }
    outcome
}

async fn send_first(arbiter: &Arbiter, lane: &Lane) -> Result<(), Setback> {
    let joins = joining::applies(arbiter, lane);
    if joins {
        // Waits until the whole batch of messages has been handed over.
        drop(arbiter.gathering.read().await);
    }
    let mut work = Work::in_background(arbiter).await?;
    let Some(queued) = work.tx.first_in(lane).await? else {
        if arbiter.connection.is_stuck(lane) {
            wake_games(arbiter, lane);
        }
        return Ok(());
    };
    let id = queued.id;
    let is_untried = !arbiter.attempts.0.lock().contains_key(&id);
    if joins && is_untried && joining::join(&mut work, lane).await? {
        return Ok(work.commit().await?);
    }
    let mut letter = match queued.letter {
        Ok(letter) => letter,
        Err(error) => {
            arbiter.monitor.report(error);
            work.tx.set_letter_aside(id).await?;
            give_up(&mut work, lane, true, "").await?;
            return Ok(move_on(work, lane, id).await?);
        }
    };
    let Some((to, new_room)) = address(&mut work.tx, lane).await? else {
        // The letter is for someone who has been forgotten.
        work.tx.dequeue(id).await?;
        return Ok(move_on(work, lane, id).await?);
    };
    let directory = Directory::of(&mut work.tx, [&letter.message.text]).await?;
    drop(work);
    if links::waits(arbiter, (lane, id), &letter.message, &directory) {
        return Ok(());
    }
    arbiter.unopened.leave_out_link(lane, &mut letter, &directory);

    let attempt = arbiter.attempts.0.lock().get(&id).cloned();
    let plain = matches!(attempt, Some(Attempt::Rejected));
    let outcome = if let Some(Attempt::Sent(receipt)) = attempt.clone() {
        Ok(receipt)
    } else {
        let is_safe = arbiter.profile().private_files || !matches!(to, Address::Person { .. });
        let as_text = letter.as_text || matches!(attempt, Some(Attempt::WithoutFiles));
        let form = if plain {
            Form::Plain
        } else if is_safe && arbiter.platform.takes_files() && !as_text {
            Form::Whole
        } else {
            Form::WithoutFiles
        };
        let (text, files) = files::unpack(arbiter, &letter.message, &directory, form).await?;
        arbiter.attempts.0.lock().entry(id).or_insert(Attempt::Doubtful);
        let post = Outbound {
            key: format!("{:x}-{id:x}", queued.created.millis()),
            to: to.clone(),
            ticket: letter.ticket.clone().map(Ticket),
            kind: letter.message.kind,
            text,
            directory,
            files,
            buttons: letter.message.buttons.clone(),
            maybe_sent_since: attempt.is_some().then_some(queued.created),
            plain,
        };
        arbiter.platform.send(&post).await
    };

    let fault = match outcome {
        Ok(receipt) => {
            arbiter.attempts.0.lock().insert(id, Attempt::Sent(receipt.clone()));
            let mut work = Work::in_background(arbiter).await?;
            if matches!(to, Address::Person { inbox: None, .. }) && letter.ticket.is_none() {
                arbiter.unreached.lift_bar();
            }
            note_receipt(&mut work, (lane, &letter), (&to, new_room), &receipt).await?;
            work.tx.dequeue(id).await?;
            return Ok(move_on(work, lane, id).await?);
        }
        Err(Fault::TooSoon { wait }) => {
            if attempt.is_none() {
                arbiter.attempts.0.lock().remove(&id);
            }
            unreached::call_if_pressed(arbiter, lane, &letter, queued.created).await?;
            arbiter.agenda.at(Job::Deliver(lane.clone()), arbiter.clock.now() + wait);
            return Ok(());
        }
        Err(fault) => fault,
    };
    arbiter.monitor.send_failures.add(1);
    tracing::warn!("a post to {} failed: {fault}", arbiter.profile().name);
    if let (Lane::Room(_, Room::Main) | Lane::Tournament(_), Address::NewThread { .. }) =
        (lane, &to)
    {
        arbiter.unopened.note_failure(lane, &fault);
    }
    let next = match fault {
        Fault::Transient { .. } => {
            note_failure(arbiter, lane, attempt.is_none()).await?;
            return Err(Setback::Platform(fault));
        }
        Fault::NoFiles(_) if matches!(attempt, None | Some(Attempt::Doubtful)) => {
            Attempt::WithoutFiles
        }
        Fault::NoFiles(_) | Fault::Rejected(_) if !plain => Attempt::Rejected,
        _ => return turned_down(arbiter, (lane, id), (letter, &to), fault).await,
    };
    arbiter.attempts.0.lock().insert(id, next);
    arbiter.agenda.in_turn(Job::Deliver(lane.clone()), id);
    Ok(())
}

/// Sends a message once, bypassing the outbox, for when the database is failing.
pub async fn send_unsaved(
    arbiter: &Arbiter,
    stamp: Stamp,
    to: Address,
    ticket: Option<Ticket>,
    message: Message,
) {
    let post = Outbound {
        key: format!("x{:x}-{:x}", stamp.time.millis(), stamp.sequence as u32),
        to,
        ticket,
        kind: message.kind,
        text: message.text,
        directory: Directory::default(),
        files: Vec::new(),
        buttons: Vec::new(),
        maybe_sent_since: None,
        plain: false,
    };
    if arbiter.platform.send(&post).await.is_err() {
        arbiter.monitor.send_failures.add(1);
    }
}

/// A lane's current address, and the row id of its room if a game's thread has to be opened.
async fn address(tx: &mut Tx, lane: &Lane) -> StoreResult<Option<(Address, Option<i64>)>> {
    let address = match lane.destination().clone() {
        Lane::Channel(channel) => Address::Channel(channel),
        Lane::Moderators { server, origin } => Address::Moderators { server, origin },
        Lane::Person(person) => {
            let Some(person) = tx.person(person).await? else { return Ok(None) };
            Address::Person { user: person.user, inbox: person.inbox }
        }
        Lane::Room(game, room) => {
            let Some(room) = tx.room(game, room).await? else { return Ok(None) };
            let Some(channel) = room.channel else {
                let Some(home) = tx.home(game).await? else { return Ok(None) };
                let (server, origin, title) = (home.server, home.origin, room.title);
                return Ok(Some((Address::NewThread { server, origin, title }, Some(room.id))));
            };
            Address::Channel(channel)
        }
        Lane::Tournament(id) => {
            let Some(venue) = tx.venue(id).await? else { return Ok(None) };
            let (Home { server, origin }, title) = (venue.home, venue.title);
            venue.channel.map_or(Address::NewThread { server, origin, title }, Address::Channel)
        }
        Lane::Answer { .. } => return Ok(None),
    };
    Ok(Some((address, None)))
}

async fn note_receipt(
    work: &mut Work<'_>,
    (lane, letter): (&Lane, &Letter),
    (to, new_room): (&Address, Option<i64>),
    receipt: &Receipt,
) -> StoreResult<()> {
    if let Some(room) = new_room {
        work.tx.room_opened(room, &receipt.channel).await?;
    }
    let arrived = match (lane, to) {
        (&Lane::Room(game, Room::Main), Address::NewThread { .. }) => {
            Some(wording::threads::opened_at_last(game))
        }
        (&Lane::Tournament(id), _) => {
            work.tx.set_venue(id, &receipt.channel).await?;
            Some(wording::tournament::opened_at_last(id))
        }
        _ => None,
    };
    if let Some(arrived) = arrived {
        for waiting in awaiting_link(work, lane).await? {
            work.send(waiting, arrived.clone());
        }
    }
    if let (Lane::Person(person), Address::Person { inbox, .. }) = (lane, to)
        && inbox.as_ref() != Some(&receipt.channel)
    {
        work.tx.replace_inbox(*person, inbox.as_ref(), &receipt.channel).await?;
    }
    if let Some((game, post)) = letter.opens
        && let Some(mut stored) = games::load_if_sound(work, game).await?
    {
        stored.game.posted(post, receipt.sent.min(work.now + work.arbiter.profile().read_delay));
        games::save(work, &mut stored).await?;
    }
    Ok(())
}

/// The lanes to tell that a thread has opened. The first post of a tournament's game notifies
/// nobody, so its players are included if the thread opened late.
async fn awaiting_link(work: &mut Work<'_>, thread: &Lane) -> StoreResult<BTreeSet<Lane>> {
    let is_late = work.arbiter.unopened.is_late(thread);
    let mut waiting = work.arbiter.unopened.take(thread);
    if let (&Lane::Room(game, _), true) = (thread, is_late)
        && let Some(stored) = games::load_if_sound(work, game).await?
        && stored.table().settings.tournament.is_some()
    {
        waiting.extend(stored.table().people().into_iter().map(Lane::Person));
    }
    Ok(waiting)
}

/// Records a failed post, and wakes the games that may be losing time because of it.
async fn note_failure(arbiter: &Arbiter, lane: &Lane, is_first: bool) -> StoreResult<()> {
    arbiter.connection.send_failed(lane, is_first, arbiter.clock.now());
    let games = match *lane {
        Lane::Room(game, Room::Main) => vec![game],
        Lane::Person(person) if is_first => {
            let games = Work::in_background(arbiter).await?.tx.live_games_of(person).await?;
            games.into_iter().map(|game| game.id).collect()
        }
        _ => Vec::new(),
    };
    for game in games {
        arbiter.agenda.soon(Job::Game(game));
    }
    Ok(())
}

/// The lane is no longer failing, so the games that were waiting for that can go on.
fn wake_games(arbiter: &Arbiter, lane: &Lane) {
    for game in arbiter.connection.send_answered(lane) {
        arbiter.agenda.hurry(Job::Game(game));
    }
}

/// Handles a post that the platform has refused for good. A live game keeps its posts until its
/// thread is fixed, and a live tournament until its thread is open. Any other post is dropped.
async fn turned_down(
    arbiter: &Arbiter,
    (lane, id): (&Lane, i64),
    (letter, to): (Letter, &Address),
    fault: Fault,
) -> Result<(), Setback> {
    let mut work = Work::in_background(arbiter).await?;
    if let (Fault::Closed(why), &Lane::Room(game, Room::Main)) = (&fault, lane)
        && let Some(mut stored) = games::load_if_sound(&mut work, game).await?
        && stored.table().ending().is_none()
    {
        games::lose_thread(&mut work, &mut stored, why).await?;
        work.commit().await?;
        wake_games(arbiter, lane);
        return Err(Setback::Platform(fault));
    }
    if let (Fault::Closed(why), &Lane::Tournament(tournament), Address::NewThread { .. }) =
        (&fault, lane, to)
        && work.tx.tournament(tournament).await.is_ok_and(|it| it.tournament.is_live())
    {
        lose_venue(&mut work, tournament, why).await?;
        work.commit().await?;
        wake_games(arbiter, lane);
        return Err(Setback::Platform(fault));
    }
    if let Address::Person { user, .. } = to {
        unreached::tell_in_thread(&mut work, user, &letter, &fault).await?;
    }
    give_up(&mut work, lane, letter.opens.is_some(), &fault.to_string()).await?;
    work.tx.dequeue(id).await?;
    Ok(move_on(work, lane, id).await?)
}

/// Tells the moderators of a post that won't be sent. A round that was waiting for the post opens
/// without it.
async fn give_up(
    work: &mut Work<'_>,
    lane: &Lane,
    may_open_round: bool,
    cause: &str,
) -> StoreResult<()> {
    if let &Lane::Tournament(id) = lane {
        return lose_venue(work, id, cause).await;
    }
    let &Lane::Room(game, _) = lane else { return Ok(()) };
    work.arbiter.unopened.take(lane);
    work.tell_moderators(game, wording::trouble::post_dropped(game, cause)).await?;
    if may_open_round && let Some(mut stored) = games::load_if_sound(work, game).await? {
        stored.game.stop_awaiting_post(work.now);
        games::save(work, &mut stored).await?;
    }
    Ok(())
}

/// Marks a tournament's thread as lost, and tells the moderators the first time.
async fn lose_venue(work: &mut Work<'_>, id: TournamentId, cause: &str) -> StoreResult<()> {
    if let Some(venue) = work.tx.venue(id).await?.filter(|venue| !venue.is_lost) {
        work.tx.lose_venue(id).await?;
        work.letters.push(to_moderators(&venue.home, wording::trouble::venue_lost(id, cause)));
    }
    Ok(())
}

/// Commits a letter's removal, and schedules the lane's next letter.
async fn move_on(mut work: Work<'_>, lane: &Lane, id: i64) -> StoreResult<()> {
    let (arbiter, job) = (work.arbiter, Job::Deliver(lane.clone()));
    let next = work.tx.first_in(lane).await?;
    // A game that was stopped for want of its thread can go on once its posts have gone out.
    if let (&Lane::Room(game, Room::Main), None) = (lane, &next)
        && work.tx.game(game).await.is_ok_and(|stored| stored.table().awaits_thread())
    {
        work.hurry.push(Job::Game(game));
    }
    // This may be the reply to `forget me`, whose row was the last to name that channel.
    work.truncate_wal = matches!(lane.destination(), Lane::Channel(_));
    work.commit().await?;
    arbiter.attempts.0.lock().remove(&id);
    arbiter.unreached.forget(lane);
    arbiter.agenda.succeeded(&job);
    wake_games(arbiter, lane);
    if let Some(next) = next {
        arbiter.agenda.in_turn(job, next.id);
    }
    Ok(())
}
