//! Every change to a tournament goes through here, and so do its effects on its games.
//!
//! A game only notes that its result has changed, and its tournament takes that in afterwards. So
//! a damaged tournament holds up no game.

use crate::service::games;
use crate::service::work::Work;
use crate::store::{Home, StoreError, StoreResult, StoredGame, StoredTournament};
use game::club::tournament::{Entrant, Event, Format, Refusal, Terms, Tournament};
use game::time::Time;
use game::{PersonId, Settings, TournamentId};
use talk::identity::ServerId;
use talk::wording::tournament::{letters, news, title};
use talk::wording::{Lane, Text};

/// The most live tournaments on one server.
pub const MOST_LIVE: u32 = 20;

/// After an inner `Err`, the caller must roll back the transaction.
pub type Tried = StoreResult<Result<(), Refusal>>;

/// Creates a tournament and its row. The caller must then [`save`] it.
pub async fn open(
    work: &mut Work<'_>,
    home: Home,
    terms: Terms,
    opener: PersonId,
) -> StoreResult<StoredTournament> {
    let id = TournamentId(work.tx.last_tournament().await?.0 + 1);
    let mut tournament = Tournament::open(id, terms, opener);
    tournament.time_entries(work.now);
    let last_outage = work.arbiter.connection.last_outage();
    let mut stored = StoredTournament { tournament, home, last_outage };
    work.tx.add_tournament(&stored, &title(&stored.tournament)).await?;
    look_up_title_holder(work, &mut stored).await?;
    Ok(stored)
}

/// Loads a tournament and brings it up to date. The caller must [`save`] it or roll back, as this
/// consumes its new results.
pub async fn load(work: &mut Work<'_>, id: TournamentId) -> StoreResult<StoredTournament> {
    let mut stored = work.tx.tournament(id).await?;
    for outage in work.arbiter.connection.outages_after(stored.last_outage) {
        if outage.restored {
            stored.tournament.restore(outage.began);
        }
        stored.tournament.make_up(outage.began, outage.ended);
        stored.last_outage = outage.id;
    }
    stored.tournament.time_entries(work.now);
    look_up_title_holder(work, &mut stored).await?;
    take_in_results(work, &mut stored.tournament).await?;
    Ok(stored)
}

async fn look_up_title_holder(
    work: &mut Work<'_>,
    stored: &mut StoredTournament,
) -> StoreResult<()> {
    let Tournament { id, terms, .. } = &stored.tournament;
    if terms.format == Format::Championship {
        let champion = work.tx.champion(&stored.home.server, terms.game.rules, Some(*id)).await?;
        stored.tournament.set_title_holder(champion.map(|(person, _)| person));
    }
    Ok(())
}

async fn take_in_results(work: &mut Work<'_>, tournament: &mut Tournament) -> StoreResult<()> {
    for game in work.tx.take_new_results(tournament.id).await? {
        tournament.record(work.tx.game(game).await?.table());
    }
    Ok(())
}

/// Saves a tournament, and tells its thread in one post of all that has happened. `order` says
/// which moderator caused it, and why.
pub async fn save(
    work: &mut Work<'_>,
    stored: &mut StoredTournament,
    order: Option<Text>,
) -> StoreResult<()> {
    take_in_results(work, &mut stored.tournament).await?;
    let events = stored.tournament.take_events();
    work.tx.save_tournament(stored).await?;
    let tournament = &stored.tournament;
    work.next_due = work.next_due.min(tournament.due().map_or(Time::MAX, |due| due.max(work.now)));

    if let Some(post) = news::post(tournament, &events, order) {
        work.send(Lane::Tournament(tournament.id), post);
    }
    let caveat = work.arbiter.profile().caveat;
    for event in &events {
        match *event {
            Event::GamesFor(person) => {
                work.letters.push(letters::games(tournament, person, caveat).into());
            }
            Event::Restored(_) => {
                for person in tournament.people() {
                    work.send(Lane::Person(person), news::letter(tournament, event));
                }
            }
            Event::TitleHolderAsked => work.letters.extend(letters::summons(tournament)),
            Event::Reopened { game, pairings_stand } => {
                work.tell_thread(game, news::in_reopened_game(tournament, pairings_stand));
            }
            Event::Stray(game) => work.tell_thread(game, news::in_dropped_game(tournament)),
            _ => {}
        }
    }
    Ok(())
}

/// Enters a person. `asked` is when the entry was sent, and `is_order` whether by a moderator.
pub async fn enter(
    work: &mut Work<'_>,
    tournament: &mut Tournament,
    new: Entrant,
    asked: Time,
    is_order: bool,
) -> Tried {
    if work.tx.was_entrant(tournament.id, new.person).await? {
        return Ok(Err(Refusal::WasForgotten(new.person)));
    } else if let Err(refusal) = tournament.enter(new, asked, is_order) {
        return Ok(Err(refusal));
    }
    tell_if_entered_again(work, tournament, new.person, asked);
    seat_in_mixer(work, tournament, new.person).await
}

/// Tells an entrant of a restore if their entry is being read again after it. They may have lost
/// games in the restore, and weren't entered when the other entrants were told.
fn tell_if_entered_again(work: &mut Work<'_>, tournament: &Tournament, who: PersonId, asked: Time) {
    let will_be_told = tournament.events().iter().any(|it| matches!(it, Event::Restored(_)));
    let mut outages = work.arbiter.connection.outages_after(0).into_iter();
    let restore = outages.rfind(|it| it.restored && (it.began..it.ended).contains(&asked));
    if let (Some(restore), false) = (restore, will_be_told) {
        work.send(Lane::Person(who), news::letter(tournament, &Event::Restored(restore.began)));
    }
}

pub async fn replace(
    work: &mut Work<'_>,
    tournament: &mut Tournament,
    old: PersonId,
    new: Entrant,
) -> Tried {
    let (_, has_moved) = games_of(work, tournament, old).await?;
    if work.tx.was_entrant(tournament.id, new.person).await? {
        return Ok(Err(Refusal::WasForgotten(new.person)));
    } else if let Err(refusal) = tournament.replace(old, new, has_moved) {
        return Ok(Err(refusal));
    }
    seat_in_mixer(work, tournament, new.person).await
}

/// Seats a new entrant in the mixer games that they take over.
async fn seat_in_mixer(work: &mut Work<'_>, tournament: &Tournament, new: PersonId) -> Tried {
    if tournament.terms.format != Format::Mixer {
        return Ok(Ok(()));
    }
    for pairing in tournament.pairings.iter().filter(|it| !it.is_over()) {
        let mut seats = tournament.terms.game.seats.iter().zip(pairing.people());
        if let (Some(game), Some((&seat, _))) = (pairing.game, seats.find(|&(_, it)| it == new)) {
            let mut stored = games::load(work, game).await?;
            games::recognise(work, &mut stored, new).await?;
            stored.game.hand_over(seat, new, work.now);
            if stored.table().team_of(new) != Some(seat.team()) {
                return Ok(Err(Refusal::OtherTeam(new, game)));
            }
            games::save(work, &mut stored).await?;
        }
    }
    Ok(Ok(()))
}

pub async fn leave(work: &mut Work<'_>, tournament: &mut Tournament, person: PersonId) -> Tried {
    let (games, has_moved) = games_of(work, tournament, person).await?;
    if let Err(refusal) = tournament.leave(person, has_moved) {
        return Ok(Err(refusal));
    }
    for mut stored in games {
        stored.game.forfeit(person, work.now);
        games::save(work, &mut stored).await?;
    }
    take_in_results(work, tournament).await.map(Ok)
}

/// Takes a person out of all their tournaments, before they are forgotten.
pub async fn leave_all(work: &mut Work<'_>, person: PersonId) -> StoreResult<()> {
    for id in work.tx.tournaments_of(person).await? {
        let mut stored = load(work, id).await?;
        // This is refused only for a title holder who hasn't yet been asked to defend.
        leave(work, &mut stored.tournament, person).await?.ok();
        save(work, &mut stored, None).await?;
    }
    Ok(())
}

/// A person's games in a tournament, and whether they have moved in any. A damaged game counts as
/// one in which they have.
async fn games_of(
    work: &mut Work<'_>,
    tournament: &Tournament,
    person: PersonId,
) -> StoreResult<(Vec<StoredGame>, bool)> {
    let games = tournament.games_of(person).filter_map(|pairing| pairing.game).collect();
    let games::Loaded { sound, damaged } = games::load_all(work, games).await?;
    let has_moved = !damaged.is_empty() || sound.iter().any(|it| it.table().has_moved(person));
    Ok((sound, has_moved))
}

/// A server's live tournaments, oldest first. A damaged one is left out: its own job reports it.
pub async fn live(work: &mut Work<'_>, server: &ServerId) -> StoreResult<Vec<Tournament>> {
    let mut all = Vec::new();
    for id in work.tx.tournaments(server, true, u32::MAX).await?.into_iter().rev() {
        match work.tx.tournament(id).await {
            Err(StoreError::Unreadable { .. }) => {}
            stored => all.push(stored?.tournament),
        }
    }
    Ok(all)
}

/// The settings of each game that a server's tournaments may yet open, so as to reserve room.
pub async fn games_to_come(work: &mut Work<'_>, server: &ServerId) -> StoreResult<Vec<Settings>> {
    let games = |it: Tournament| vec![it.terms.game.clone(); it.games_to_come()];
    Ok(live(work, server).await?.into_iter().flat_map(games).collect())
}
