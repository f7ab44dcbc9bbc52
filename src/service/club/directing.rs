//! A tournament's own job: it opens and voids its games, pairs its rounds, and ends it.

use super::tournaments::{load, save};
use crate::service::Arbiter;
use crate::service::games::{self, NewGame};
use crate::service::work::Work;
use crate::store::{StoreResult, StoredTournament};
use game::{GameId, Input, Seating, TournamentId};

/// Takes one step at a time, so as to delay nobody for long. A game is opened in the same
/// transaction that marks its pairing as open, so it can't be opened twice.
pub async fn take_step(arbiter: &Arbiter, id: TournamentId) -> StoreResult<()> {
    let mut work = Work::in_background(arbiter).await?;
    let mut stored = load(&mut work, id).await?;
    match stored.tournament.take_unwanted() {
        Some(game) => make_void(&mut work, game).await?,
        None => open_next_game(&mut work, &mut stored).await?,
    }
    if let Some(title_holder) = stored.tournament.title_holder {
        stored.tournament.wait_for_title_holder(&work.tx.vacations(title_holder).await?, work.now);
    }
    stored.tournament.advance(work.now);
    save(&mut work, &mut stored, None).await?;
    work.commit().await
}

async fn open_next_game(work: &mut Work<'_>, stored: &mut StoredTournament) -> StoreResult<()> {
    let StoredTournament { tournament, home, .. } = stored;
    let (settings, people) = (tournament.terms.game.clone(), tournament.people());
    let by = Input::on_behalf_of(tournament.opener, work.now);
    let Some(pairing) = tournament.unopened() else { return Ok(()) };
    let seating = pairing.people().map(Seating::Player).collect();
    let new = NewGame { home: home.clone(), settings, seating, thread: None, begun: None };
    let (mut game, happened) = games::open_game(work, new, &by).await?;
    happened.send(work);
    pairing.game = Some(game.id());
    for leaver in pairing.people().filter(|person| !people.contains(person)) {
        game.game.forfeit(leaver, work.now);
        games::save(work, &mut game).await?;
    }
    Ok(())
}

async fn make_void(work: &mut Work<'_>, game: GameId) -> StoreResult<()> {
    if let Some(mut stored) = games::load_if_sound(work, game).await? {
        stored.game.make_void();
        games::save(work, &mut stored).await?;
    }
    Ok(())
}
